"""Listing, creating and cancelling arenas, their results, and the socket that one is followed over."""

import csv
import io

from fastapi import APIRouter, HTTPException, Request, Response, WebSocket, status

from parlor.arena import store
from parlor.arena.arena import Arena, Page
from parlor.arena.director import Director
from parlor.arena.field import Field
from parlor.infra import limits
from parlor.infra.connection import NOT_FOUND, Connection
from parlor.infra.database import Database
from parlor.infra.identity import LOOKING, AnyPlayer, Member, may_look_around, visitor
from parlor.infra.origin import origin
from parlor.infra.sockets import Sockets
from parlor.infra.time import DAY, date
from parlor.play.table import new_id
from parlor.protocol.arena import ArenaSettings, ListedArena

ARENAS_A_MEMBER = 10
_FURTHEST_AHEAD = 366 * DAY
_NO_SUCH_ARENA = "There is no such arena. It may have been cancelled."


def as_csv(field: Field) -> bytes:
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(["Rank", "Name", "Points", "Wins", "Draws", "Losses", "Performance"])
    for row in (entrant.standing() for entrant in field.ranked()):
        # A spreadsheet would run "=1+1", and turn "007" or "1/2" into something else.
        name = row.name if row.name[0].isalpha() else f"'{row.name}"
        sheet.writerow(
            [row.rank, name, row.points, row.wins, row.draws, row.losses, row.performance]
        )
    return text.getvalue().encode("utf-8-sig")


def routes(database: Database, director: Director, sockets: Sockets) -> APIRouter:
    router = APIRouter()

    async def find(arena: str) -> Arena:
        await director.come_to(arena)
        if found := await director.arena(arena):
            await director.take_down_results(found)
            return found
        raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_ARENA)

    @router.get("/api/arenas", dependencies=[LOOKING])
    async def directory(request: Request) -> list[ListedArena]:
        return await store.directory(database, player.id if (player := visitor(request)) else "")

    @router.post("/api/arenas")
    async def create(settings: ArenaSettings, member: Member) -> ListedArena:
        limits.NEW_ARENAS.check(member.id)
        if await store.to_come(database, member.id) >= ARENAS_A_MEMBER:
            raise HTTPException(
                status.HTTP_409_CONFLICT, f"You already have {ARENAS_A_MEMBER} arenas to come."
            )
        if settings.starts_at > date() + _FURTHEST_AHEAD:
            raise HTTPException(422, "An arena can be set up at most a year ahead.")
        settings = settings.model_copy(update={"starts_at": max(date(), settings.starts_at)})
        record = store.Record(new_id(), member.id, settings)
        await database.write(store.creating(record))
        return ListedArena(
            id=record.id, settings=settings, stage=record.stage, entrants=0, yours=True
        )

    @router.delete("/api/arenas/{arena}")
    async def cancel(arena: str, player: AnyPlayer) -> None:
        """By its organiser until a game has begun, or by the club's admin."""
        found = await find(arena)
        if not found.may_cancel(player):
            if player.id == found.record.organiser:
                raise HTTPException(
                    status.HTTP_409_CONFLICT, "Games have begun, so it can no longer be cancelled."
                )
            raise HTTPException(status.HTTP_404_NOT_FOUND, _NO_SUCH_ARENA)
        await database.write(("DELETE FROM arenas WHERE id = ?", (arena,)))
        director.arenas.pop(arena, None)
        for page in found.pages:
            page.connection.close(NOT_FOUND, "This arena has been cancelled.")

    @router.get("/api/arenas/{arena}/results.csv", dependencies=[LOOKING])
    async def results(arena: str) -> Response:
        attachment = {"content-disposition": 'attachment; filename="arena-results.csv"'}
        return Response(
            as_csv((await find(arena)).field), headers=attachment, media_type="text/csv"
        )

    @router.websocket("/ws/arenas/{arena}")
    async def follow(socket: WebSocket, arena: str) -> None:
        async def attend(connection: Connection) -> None:
            if (found := await director.arena(arena)) is None:
                return connection.close(NOT_FOUND, _NO_SUCH_ARENA)
            await director.attend(
                found, Page(connection, visitor(socket), f"{origin(socket)}/arena/{arena}")
            )

        if may_look_around(socket):
            await director.come_to(arena)
        sockets.serve(socket, attend)

    return router
