"""A room with people in it: their coming and going, walking, sitting and talking."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from parlor.infra.connection import NOT_FOUND
from parlor.play.showing import Showing
from parlor.protocol.message import Message, Refusal
from parlor.protocol.room import Chair, Left, RoomSnapshot, Step, Steps
from parlor.room.floor import REACH, floor_for, point
from parlor.room.furniture import Furniture
from parlor.room.guest import Guest
from parlor.room.store import Record
from parlor.rules.referee import Refused
from parlor.rules.terms import COLORS, other

_STEPS_EVERY_S = 0.125
_RESULT_STAYS_S = 4


class Room:
    def __init__(self, record: Record, games: dict[int, Showing]) -> None:
        self.record = record
        self.floor = floor_for(record.settings.tables)
        self.guests: dict[str, Guest] = {}
        self.furniture = [
            Furniture(number, table=games.get(number))
            for number in range(1, record.settings.tables + 1)
        ]
        self.changing = asyncio.Lock()
        """Held while the record is changed, so that what is stored last is what is shown."""
        self._numbers: dict[str, int] = {}
        self._steps: list[list[int]] = []

    def number_for(self, player: str) -> int:
        return self._numbers.setdefault(player, len(self._numbers))

    def has_space_for(self, player: str) -> bool:
        """Its admin and anybody with a game on a table are let in regardless."""
        playing = any(f.live and f.live.pairing.color_of(player) for f in self.furniture)
        expected = playing or player == self.record.admin or player in self.guests
        return expected or len(self.guests) < self.record.settings.capacity

    def may_moderate(self, guest: Guest) -> bool:
        return guest.visitor.admin or guest.visitor.id == self.record.admin

    @contextmanager
    def entered(self, guest: Guest) -> Iterator[None]:
        player = guest.visitor.id
        if earlier := self.guests.get(player):
            earlier.connection.close(NOT_FOUND, "You have entered this room from another tab.")
            guest.place, guest.chair = earlier.place, earlier.chair
        else:
            kept = (
                Chair(table=f.number, color=c)
                for f in self.furniture
                if f.live and (c := f.side_of(guest))
            )
            guest.chair = next(kept, None)
        if guest.chair:
            self._put(guest, guest.chair)
        self.show(guest)
        self.guests[player] = guest
        self.show_room(guest)
        try:
            yield
        finally:
            if self.guests.get(player) is guest:
                del self.guests[player]
                self._vacate(guest)
                self.tell(Left(person=guest.number))

    def tell(self, message: Message) -> None:
        text = message.model_dump_json()
        for guest in self.guests.values():
            guest.connection.send(text)

    def show(self, guest: Guest) -> None:
        self._send_steps()  # Or an older step would undo this.
        self.tell(guest.seen(self.record.admin))

    def show_room(self, guest: Guest) -> None:
        record = self.record
        guest.connection.send(
            RoomSnapshot(
                you=guest.number,
                url=f"{guest.origin}/room/{record.id}",
                may_moderate=self.may_moderate(guest),
                settings=record.settings,
                wall=record.wall,
                plan=self.floor.plan,
                people=[one.seen(record.admin) for one in self.guests.values()],
                tables=[one.seen_from(one.side_of(guest)) for one in self.furniture],
            )
        )

    def show_table(self, furniture: Furniture) -> None:
        public = furniture.seen_from(None).model_dump_json()
        for guest in self.guests.values():
            side = furniture.side_of(guest)
            guest.connection.send(furniture.seen_from(side) if side else public)

    def walk(self, guest: Guest, step: Step) -> None:
        start, end = point(guest.place), point(step)
        if guest.chair:
            return  # It was on its way when they sat down.
        if not (guest.stride.take(abs(end - start)) and self.floor.can_walk(start, end)):
            return guest.connection.send(guest.seen(self.record.admin))
        guest.place = step
        if not self._steps:
            asyncio.get_running_loop().call_later(_STEPS_EVERY_S, self._send_steps)
        self._steps.append([guest.number, step.x, step.z, step.heading, step.at])

    def sit(self, guest: Guest, chair: Chair) -> None:
        if chair.table > len(self.furniture):
            raise Refused(f"This room has {len(self.furniture)} tables.")
        furniture = self.furniture[chair.table - 1]
        if reason := furniture.why_not_sit(guest, chair.color):
            raise Refused(reason)
        if abs(point(guest.place) - point(self.floor.chair(chair))) > REACH:
            raise Refused("That chair is out of reach. Walk up to it.")
        self._vacate(guest)
        self._put(guest, chair)
        self.show(guest)

    def stand(self, guest: Guest) -> None:
        if guest.chair:
            guest.place = self.floor.behind(guest.chair)
            self._vacate(guest)
            self.show(guest)

    def drop_proposal(self, guest: Guest) -> None:
        chair = guest.chair
        furniture = self.furniture[chair.table - 1] if chair else None
        if not (chair and furniture and (proposal := furniture.proposal)):
            raise Refused("No game has been proposed.")
        furniture.proposal = None
        self.show_table(furniture)
        if opposite := furniture.sitters.get(other(chair.color)):
            deed = "withdraws the" if proposal.by == chair.color else "declines your"
            opposite.connection.send(Refusal(reason=f"{guest.visitor.name} {deed} proposal."))

    def lay(self, table: Showing) -> Furniture | None:
        """Put a new game on the table that one of its players is sitting at, if it is free."""
        players = {c: guest for c in COLORS if (guest := self.guests.get(table.pairing.ids[c]))}
        chairs = ((self.furniture[g.chair.table - 1], g) for g in players.values() if g.chair)
        if (furniture := next((f for f, g in chairs if f.can_take(table, g)), None)) is None:
            return None
        lichess = table.game.terms.lichess
        if lichess and furniture.table and furniture.table.game.terms.lichess == lichess:
            furniture.twin = table
            return furniture
        furniture.table, furniture.twin, furniture.proposal = table, None, None
        furniture.expects_lichess = False
        sitters = furniture.sitters
        if any(sitters.get(other(color)) is guest for color, guest in players.items()):
            furniture.sitters = {}
            for color, guest in sitters.items():
                self._put(guest, Chair(table=furniture.number, color=other(color)))
                self.show(guest)
        return furniture

    def game_changed(self, furniture: Furniture, table: Showing) -> None:
        if furniture.table and furniture.table.pairing.game == table.pairing.game:
            furniture.table = table
        else:
            furniture.twin = table
        self.show_table(furniture)
        self._clear_soon(furniture)

    def rearrange(self) -> None:
        """After the number of tables has changed."""
        count = self.record.settings.tables
        self._steps.clear()
        self.floor = floor_for(count)
        self.furniture += [Furniture(n + 1) for n in range(len(self.furniture), count)]
        del self.furniture[count:]
        for guest in self.guests.values():
            if guest.chair and guest.chair.table <= count:
                self._put(guest, guest.chair)
            else:
                guest.chair, guest.place = None, self.floor.doorway(guest.number)

    def _put(self, guest: Guest, chair: Chair) -> None:
        guest.chair, guest.place = chair, self.floor.chair(chair)
        self.furniture[chair.table - 1].sitters[chair.color] = guest

    def _vacate(self, guest: Guest) -> None:
        if (chair := guest.chair) is None:
            return
        furniture, guest.chair = self.furniture[chair.table - 1], None
        del furniture.sitters[chair.color]
        furniture.expects_lichess = False
        if furniture.proposal and furniture.proposal.by == chair.color:
            furniture.proposal = None
            self.show_table(furniture)
        self._clear_soon(furniture)

    def _clear_soon(self, furniture: Furniture) -> None:
        def clear() -> None:
            if furniture.table is finished and furniture.is_deserted:
                furniture.table = furniture.twin = None
                self.show_table(furniture)

        if (finished := furniture.table) and not furniture.live:
            asyncio.get_running_loop().call_later(_RESULT_STAYS_S, clear)

    def _send_steps(self) -> None:
        if self._steps:
            steps, self._steps = self._steps, []
            self.tell(Steps(steps=steps))
