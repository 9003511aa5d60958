"""The rooms that have people in them, and the games that find their way onto their tables."""

import asyncio

from parlor.infra.bus import Bus
from parlor.infra.chores import Chores
from parlor.infra.cluster import Cluster
from parlor.infra.connection import NOT_FOUND, TOO_MUCH, Connection
from parlor.infra.database import Database
from parlor.infra.identity import Visitor
from parlor.infra.members import avoiding
from parlor.play import ratings
from parlor.play.hall import Hall
from parlor.play.showing import Showing
from parlor.protocol.players import ShownRating
from parlor.room import store
from parlor.room.furniture import Furniture
from parlor.room.guest import Guest
from parlor.room.room import Room
from parlor.room.visit import REMOVED, Visit
from parlor.rules.terms import Mode

NO_SUCH_ROOM = "There is no such room. It may have been closed."


class Rooms:
    def __init__(self, database: Database, bus: Bus, cluster: Cluster, hall: Hall) -> None:
        self._database, self._bus, self._cluster, self._hall = database, bus, cluster, hall
        self.occupied: dict[str, Room] = {}
        self._rooms_of: dict[str, list[Room]] = {}
        """By player."""
        self._laid: dict[str, dict[Room, Furniture]] = {}
        """By game. Two players in two rooms each have it on their own table."""
        self._opening = asyncio.Lock()
        self._chores = Chores()
        self._counting = cluster.share(self._count_here)
        hall.look_on(self._rooms_of.__contains__, self._on_table)

    async def come_to(self, room: str) -> None:
        await self._cluster.come_to(f"room.{room}")

    async def with_people(self) -> list[tuple[store.Record, int]]:
        """Every room that has somebody in it, and how many."""
        return [room for rooms in await self._counting.everywhere() for room in rooms]

    async def _count_here(self) -> list[tuple[store.Record, int]]:
        return [(room.record, len(room.guests)) for room in self.occupied.values()]

    async def visit(
        self, room_id: str, visitor: Visitor, connection: Connection, origin: str
    ) -> None:
        async with avoiding(self._database, self._bus, visitor.id) as avoids:
            await self._let_in(room_id, visitor, connection, origin, avoids)

    async def _let_in(
        self, room_id: str, visitor: Visitor, connection: Connection, origin: str, avoids: set[str]
    ) -> None:
        database, player = self._database, visitor.id
        shown = await self._ratings(player)
        sanction = await store.sanction(database, room_id, player)
        if sanction == "removed" and not visitor.admin:
            return connection.close(NOT_FOUND, REMOVED)
        if (room := await self._open(room_id)) is None:
            return connection.close(NOT_FOUND, NO_SUCH_ROOM)
        rooms = self._rooms_of.setdefault(player, [])
        rooms.append(room)
        try:
            if not room.has_space_for(player):
                return connection.close(TOO_MUCH, "This room is full.")
            number = room.number_for(player)
            door = room.floor.doorway(number)
            guest = Guest(
                number, visitor, connection, origin, door, shown, avoids, sanction == "muted"
            )
            with room.entered(guest):
                await Visit(room, guest, database, self._hall).serve()
        finally:
            rooms.remove(room)
            if not rooms:
                del self._rooms_of[player]
            if not room.guests:
                self._forget(room)

    def shut(self, room_id: str) -> None:
        for guest in self.occupied[room_id].guests.values() if room_id in self.occupied else ():
            guest.connection.close(NOT_FOUND, "This room has been closed.")

    def shut_those_of(self, admin: str) -> None:
        for room in self.occupied.values():
            if room.record.admin == admin:
                self.shut(room.record.id)

    async def _open(self, room_id: str) -> Room | None:
        async with self._opening:
            if room_id in self.occupied or not (
                record := await store.load(self._database, room_id)
            ):
                return self.occupied.get(room_id)
            games = {
                number: table
                for number, game in (await store.live_games(self._database, room_id)).items()
                if (table := await self._hall.showing(game))
            }
            room = self.occupied[room_id] = Room(record, games)
            for furniture in room.furniture:
                if furniture.table:
                    furniture.table.hurry()
                    self._laid.setdefault(furniture.table.pairing.game, {})[room] = furniture
            self._chores.start(self._database.write(store.visiting(room_id)))
            return room

    def _forget(self, room: Room) -> None:
        if self.occupied.get(room.record.id) is room:
            del self.occupied[room.record.id]
        for furniture in room.furniture:
            furniture.table = furniture.twin = None
        self._sweep()

    def _sweep(self) -> None:
        for game, places in list(self._laid.items()):
            if not any(f.holds(game) for f in places.values()):
                del self._laid[game]

    def _on_table(self, table: Showing) -> None:
        game, game_id = table.game, table.pairing.game
        if game.terms.watchable and game.ply == 0 and not game.end:
            self._lay(table)
        for room, furniture in self._laid.get(game_id, {}).items():
            if furniture.holds(game_id):
                room.game_changed(furniture, table)
                if game.end and game.terms.rated:
                    self._chores.start(self._show_ratings(room, table))

    def _lay(self, table: Showing) -> None:
        game = table.pairing.game
        for player in table.pairing.ids.values():
            for room in self._rooms_of.get(player, ()):
                if room not in self._laid.get(game, ()) and (furniture := room.lay(table)):
                    self._laid.setdefault(game, {})[room] = furniture
                    self._sweep()
                    table.hurry()
                    laying = store.laying(room.record.id, furniture.number, game)
                    self._chores.start(self._database.write(laying))

    async def _ratings(self, player: str) -> dict[Mode, ShownRating]:
        found = await ratings.of_player(self._database, player)
        return {mode: ShownRating.of(rating) for mode, rating in found.items()}

    async def _show_ratings(self, room: Room, table: Showing) -> None:
        for player in table.pairing.ids.values():
            shown = await self._ratings(player)
            if (guest := room.guests.get(player)) and guest.ratings != shown:
                guest.ratings = shown
                room.show(guest)
