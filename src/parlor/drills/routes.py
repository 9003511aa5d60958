"""A player's progress, and the socket that a drill is done over."""

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from parlor.drills import progress
from parlor.drills.coach import Coach, Continuation
from parlor.infra.connection import NOT_FOUND, Connection
from parlor.infra.database import Database
from parlor.infra.identity import AnyPlayer, visitor
from parlor.infra.sockets import Sockets
from parlor.infra.workers import Workers
from parlor.play.ear import Ears
from parlor.protocol.drills import DrillRequest, Progress

_REQUESTS: TypeAdapter[DrillRequest] = TypeAdapter(DrillRequest)


def routes(
    database: Database, sockets: Sockets, ears: Ears, workers: Workers, continuation: Continuation
) -> APIRouter:
    router = APIRouter()

    @router.get("/api/drills")
    async def how_far(player: AnyPlayer) -> list[Progress]:
        return list((await progress.of_player(database, player.id)).values())

    @router.websocket("/ws/drills/{drill}")
    async def practise(socket: WebSocket, drill: str) -> None:
        async def sit(connection: Connection) -> None:
            player = visitor(socket)
            records = (await progress.of_player(database, player.id)).values() if player else ()
            record = next((record for record in records if record.drill == drill), None)
            if not (player and record):
                return connection.close(NOT_FOUND, "There is no such drill.")
            coach = Coach(connection, player.id, record, database, workers, continuation)
            await coach.pose()
            await coach.serve(ears, _REQUESTS)

        sockets.serve(socket, sit)

    return router
