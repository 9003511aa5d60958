"""The socket that a game is played over."""

from fastapi import APIRouter, WebSocket

from parlor.infra.bus import Bus
from parlor.infra.connection import NOT_FOUND, Connection
from parlor.infra.identity import visitor
from parlor.infra.sockets import Sockets
from parlor.play.ear import Ears
from parlor.play.hall import Hall
from parlor.play.seat import Seat


def routes(hall: Hall, bus: Bus, sockets: Sockets, ears: Ears) -> APIRouter:
    router = APIRouter()

    @router.websocket("/ws/games/{game}")
    async def play(socket: WebSocket, game: str) -> None:
        async def sit(connection: Connection) -> None:
            player = visitor(socket)
            table = await hall.table(game) if player else None
            if table and player and (color := table.pairing.color_of(player.id)):
                return await Seat(table, color, connection).serve(bus, ears)
            if table:
                hall.clear_if_done(table)
            connection.close(NOT_FOUND, "There is no such game.")

        await sockets.serve(socket, sit)

    return router
