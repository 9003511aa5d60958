"""Listing, opening and closing rooms, and the socket that a visit is made over."""

from fastapi import APIRouter, HTTPException, Request, WebSocket, status

from parlor.infra import limits
from parlor.infra.connection import SIGNED_OUT, Connection
from parlor.infra.database import Database
from parlor.infra.identity import LOOKING, AnyPlayer, visitor
from parlor.infra.origin import origin
from parlor.infra.sockets import Sockets
from parlor.play.table import new_id
from parlor.protocol.room import ListedRoom, RoomSettings
from parlor.room import store
from parlor.room.rooms import NO_SUCH_ROOM, Rooms

ROOMS_A_PLAYER = 10


def routes(database: Database, rooms: Rooms, sockets: Sockets) -> APIRouter:
    router = APIRouter()

    def listed(record: store.Record, player: str, people: int = 0) -> ListedRoom:
        return ListedRoom(
            id=record.id, settings=record.settings, people=people, yours=record.admin == player
        )

    @router.get("/api/rooms", dependencies=[LOOKING])
    async def directory(request: Request) -> list[ListedRoom]:
        """Your own rooms and the public ones, the fullest first."""
        player = found.id if (found := visitor(request)) else ""
        records = [*await store.run_by(database, player), *await store.lately_visited(database)]
        once = {record.id: listed(record, player) for record in records}
        for record, people in await rooms.with_people():
            if record.settings.public or record.id in once:
                once[record.id] = listed(record, player, people)
        ordered = sorted(once.values(), key=lambda room: -room.people)
        return [room for n, room in enumerate(ordered) if n < store.LISTED or room.yours]

    @router.post("/api/rooms")
    async def create(settings: RoomSettings, player: AnyPlayer) -> ListedRoom:
        limits.NEW_ROOMS.check(player.id)
        if len(await store.run_by(database, player.id)) >= ROOMS_A_PLAYER:
            detail = f"You already run {ROOMS_A_PLAYER} rooms. Close one first."
            raise HTTPException(status.HTTP_409_CONFLICT, detail)
        record = store.Record(new_id(), player.id, settings)
        await database.write(*store.creating(record))
        return listed(record, player.id)

    @router.delete("/api/rooms/{room}")
    async def close(room: str, player: AnyPlayer) -> None:
        """Its games go on, each on its own page."""
        await rooms.come_to(room)
        record = await store.load(database, room)
        if record is None or not (player.admin or record.admin == player.id):
            raise HTTPException(status.HTTP_404_NOT_FOUND, NO_SUCH_ROOM)
        await database.write(("DELETE FROM rooms WHERE id = ?", (room,)))
        rooms.shut(room)

    @router.websocket("/ws/rooms/{room}")
    async def enter(socket: WebSocket, room: str) -> None:
        async def visit(connection: Connection) -> None:
            if player := visitor(socket):
                return await rooms.visit(room, player, connection, origin(socket))
            connection.close(SIGNED_OUT, "Choose a name first.")

        if visitor(socket):
            await rooms.come_to(room)
        sockets.serve(socket, visit)

    return router
