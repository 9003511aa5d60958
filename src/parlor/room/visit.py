"""One guest's socket: what each of their requests leads to."""

from dataclasses import replace
from typing import assert_never

from pydantic import TypeAdapter

from parlor.infra.connection import NOT_FOUND
from parlor.infra.database import Database, StorageError
from parlor.infra.members import lichess_name
from parlor.play.hall import Hall
from parlor.protocol.lobby import GameChoice
from parlor.protocol.message import Pong, Refusal
from parlor.protocol.room import (
    Arrange,
    Chair,
    Chat,
    Deed,
    DropProposal,
    Emote,
    Emoted,
    Moderate,
    Proposal,
    Propose,
    Rendezvous,
    RoomRequest,
    RoomSettings,
    Said,
    Sit,
    Stand,
    Step,
    Suggest,
    Suggested,
)
from parlor.room import store
from parlor.room.guest import Guest
from parlor.room.room import Room
from parlor.rules.referee import Refused
from parlor.rules.terms import other

REMOVED = "The room's admin has removed you from it."
_REQUESTS: TypeAdapter[RoomRequest] = TypeAdapter(RoomRequest)


class Visit:
    def __init__(self, room: Room, guest: Guest, database: Database, hall: Hall) -> None:
        self._room, self._guest, self._database, self._hall = room, guest, database, hall

    async def serve(self) -> None:
        connection = self._guest.connection
        async for request in connection.requests(_REQUESTS):
            try:
                if isinstance(request, bytes | Pong):
                    raise Refused("A room takes no audio.")
                await self._do(request)
            except Refused as refusal:
                connection.send(Refusal(reason=str(refusal)))
            except StorageError:
                connection.send(Refusal(reason="That could not be saved. Try again."))

    async def _do(self, deed: Deed) -> None:
        room, guest = self._room, self._guest
        if isinstance(deed, Step):
            return room.walk(guest, deed)
        if not guest.fuss.take():
            raise Refused("That is a lot at once. Wait a moment.")
        match deed:
            case Sit(table=table, color=color):
                room.sit(guest, Chair(table=table, color=color))
            case Stand():
                room.stand(guest)
            case Propose(choice=choice, on_lichess=on_lichess):
                await self._propose(choice, on_lichess=on_lichess)
            case DropProposal():
                room.drop_proposal(guest)
            case Chat(text=text):
                self._speak(Said(person=guest.number, text=text))
            case Emote(gesture=gesture):
                self._speak(Emoted(person=guest.number, gesture=gesture))
            case Suggest() | Moderate() | Arrange():
                async with room.changing:
                    await self._govern(deed)
            case _:
                assert_never(deed)

    def _speak(self, message: Said | Emoted) -> None:
        guest = self._guest
        if guest.muted:
            raise Refused("The room's admin has muted you.")
        if not guest.breath.take():
            raise Refused("You are saying a lot. Wait a moment.")
        for player, listener in self._room.guests.items():
            if player not in guest.avoids and guest.visitor.id not in listener.avoids:
                listener.connection.send(message)

    async def _propose(self, choice: GameChoice, *, on_lichess: bool) -> None:
        room, guest = self._room, self._guest
        if on_lichess and not await lichess_name(self._database, guest.visitor.id):
            raise Refused("Link your lichess account first.")
        if (chair := guest.chair) is None:
            raise Refused("Sit down first.")
        furniture = room.furniture[chair.table - 1]
        opposite = furniture.sitters.get(other(chair.color))
        if furniture.live:
            raise Refused("Finish the game on this table first.")
        if choice.rated and not guest.visitor.member:
            raise Refused("Rated games are for members. Joining keeps your games.")
        choice = choice.model_copy(update={"color": "white", "watchable": True})
        if not opposite or furniture.proposal != Proposal(
            by=other(chair.color), choice=choice, on_lichess=on_lichess
        ):
            furniture.proposal = Proposal(by=chair.color, choice=choice, on_lichess=on_lichess)
            return room.show_table(furniture)
        if opposite.visitor.id in guest.avoids or guest.visitor.id in opposite.avoids:
            raise Refused("That game cannot be started.")
        furniture.proposal = None
        room.show_table(furniture)
        if on_lichess:
            sides = ((guest, opposite, chair.color), (opposite, guest, other(chair.color)))
            for told, about, color in sides:
                name = await lichess_name(self._database, about.visitor.id) or ""
                told.connection.send(
                    Rendezvous(opponent=name, choice=choice.model_copy(update={"color": color}))
                )
            furniture.expects_lichess = True
            return
        terms = replace(choice.terms("table"), unlisted=not room.record.settings.public)
        await self._hall.open(guest.visitor.id, opposite.visitor.id, chair.color, terms)

    async def _govern(self, deed: Suggest | Moderate | Arrange) -> None:
        room = self._room
        if not room.may_moderate(self._guest):
            raise Refused("That is for the room's admin.")
        if isinstance(deed, Suggest):
            await self._save(replace(room.record, wall=deed.wall))
            room.tell(Suggested(wall=deed.wall))
        elif isinstance(deed, Arrange):
            await self._arrange(deed.settings)
        else:
            await self._moderate(deed)

    async def _arrange(self, settings: RoomSettings) -> None:
        room = self._room
        if busy := [one.number for one in room.furniture[settings.tables :] if one.live]:
            raise Refused(f"A game is being played at table {busy[-1]}.")
        await self._save(replace(room.record, settings=settings))
        if settings.tables != len(room.furniture):
            room.rearrange()
        self._show_everybody()

    async def _moderate(self, deed: Moderate) -> None:
        room = self._room
        person = next((one for one in room.guests.values() if one.number == deed.person), None)
        if person is None:
            raise Refused("That person has left.")
        player = person.visitor.id
        if deed.action == "hand_over":
            await self._save(replace(room.record, admin=player))
            return self._show_everybody()
        if deed.action != "unmute" and (person is self._guest or person.visitor.admin):
            raise Refused("That cannot be done to an admin.")
        sanction = store.SANCTIONS.get(deed.action)
        await self._database.write(*store.sanctioning(room.record.id, player, sanction))
        # They may have come in again from another tab meanwhile.
        if (person := room.guests.get(player)) and sanction == "removed":
            person.connection.close(NOT_FOUND, REMOVED)
        elif person:
            person.muted = sanction == "muted"
            room.show(person)

    async def _save(self, record: store.Record) -> None:
        await self._database.write(store.saving(record))
        self._room.record = record

    def _show_everybody(self) -> None:
        for guest in self._room.guests.values():
            self._room.show_room(guest)
