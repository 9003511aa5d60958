"""Coming in as a member. Passwords, Steam and Clerk all end here."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import HTTPException, Request, status

from parlor.accounts import tickets
from parlor.accounts.roster import DELETED_NAME, check_name_is_free, is_free
from parlor.infra import limits
from parlor.infra.database import Conflict, Database, Statement
from parlor.infra.identity import address, begin_session, house_rules, known, rules_for
from parlor.infra.members import name_key
from parlor.infra.time import date
from parlor.play.hall import Hall
from parlor.protocol.accounts import Service
from parlor.protocol.players import MAX_NAME
from parlor.rules.terms import COLORS

_ONE_A_PLAYER = {"drills": "drill", "arena_entrants": "arena", "room_sanctions": "room"}
"""Where the member has a row of their own, it stands."""


def new_player(name: str) -> tuple[str, Statement]:
    player = secrets.token_urlsafe(12)
    return player, (
        "INSERT INTO players (id, name, created_at) VALUES (?, ?, ?)",
        (player, name, date()),
    )


class Door:
    def __init__(
        self,
        database: Database,
        hall: Hall,
        on_merged: Callable[[str, str, str], Awaitable[object]],
    ) -> None:
        """``on_merged`` is given a guest, the member that they have signed in as, and their name."""
        self._database, self._hall, self._on_merged = database, hall, on_merged

    async def ticket_held(self, request: Request) -> tickets.ValidTicket | None:
        """The invitation or admin link that this browser has opened."""
        ticket = await tickets.find(self._database, request.session.get("ticket", ""))
        return ticket if ticket and ticket.kind != "password" else None

    async def check_may_join(self, request: Request, name: str) -> None:
        limits.NEW_MEMBERS.check(address(request))
        if (guest := known(request)) and guest.member:
            raise HTTPException(
                status.HTTP_409_CONFLICT, "You are already a member. Sign out first."
            )
        if rules_for(request).invite_only and not await self.ticket_held(request):
            raise HTTPException(
                status.HTTP_403_FORBIDDEN, "This club is by invitation. Ask its host for a link."
            )
        await check_name_is_free(self._database, name)

    async def join(
        self,
        request: Request,
        name: str,
        password: str | None,
        service: tuple[Service, str] | None = None,
    ) -> None:
        """After `check_may_join`. A guest keeps their row, and with it their games and settings."""
        guest, statements = known(request), list[Statement]()
        player, creating = (guest.id, None) if guest else new_player(name)
        ticket = await self.ticket_held(request)
        if rules_for(request).invite_only and ticket is None:
            raise HTTPException(status.HTTP_403_FORBIDDEN, "That invitation has just been used.")
        if creating:
            statements.append(creating)
        if ticket and ticket.kind == "invitation":
            statements += ticket.using()
        elif ticket and rules_for(request).invite_only:
            # An admin link lets one person in, and is still good for making them admin.
            statements += tickets.spending(f"joined {ticket.hash}", ticket.expires_at)
        statements.append(
            (
                "UPDATE players SET name = ?, name_key = ?, password = ? WHERE id = ?",
                (name, name_key(name), password, player),
            )
        )
        if service:
            statements.append(_linking(*service, player))
        await begin_session(self._database, request, player, *statements)
        await self._hall.read_again(player)

    async def sign_in(self, request: Request, player: str, *first: Statement) -> None:
        """What this browser has played as a guest becomes the member's."""
        [(name, banned)] = await self._database.read(
            "SELECT name, banned FROM players WHERE id = ?", player
        )
        if banned:
            raise HTTPException(
                status.HTTP_403_FORBIDDEN, "This account has been banned from the club."
            )
        guest = known(request)
        if guest is None or guest.member:
            return await begin_session(self._database, request, player, *first)
        both = (player, guest.id)
        await begin_session(
            self._database,
            request,
            player,
            *first,
            # A game between the two stays as it was: nobody plays both sides.
            ("UPDATE games SET white = ?1 WHERE white = ?2 AND black <> ?1", both),
            ("UPDATE games SET black = ?1 WHERE black = ?2 AND white <> ?1", both),
            ("UPDATE invites SET host = ?1 WHERE host = ?2", both),
            *(
                (
                    f"""UPDATE arena_games SET {side} = ?1 WHERE {side} = ?2
                    AND arena NOT IN (SELECT arena FROM arena_entrants WHERE player = ?1)""",
                    both,
                )
                for side in COLORS
            ),
            *(
                (
                    f"""UPDATE {table} SET player = ?1 WHERE player = ?2
                    AND {key} NOT IN (SELECT {key} FROM {table} WHERE player = ?1)""",
                    both,
                )
                for table, key in _ONE_A_PLAYER.items()
            ),
            ("UPDATE rooms SET admin = ?1 WHERE admin = ?2", both),
            (
                """UPDATE players SET deleted = TRUE, name = ?1, preferences = NULL
                WHERE id = ?2 AND NOT EXISTS (SELECT 1 FROM games WHERE white = ?2 OR black = ?2)""",
                (DELETED_NAME, guest.id),
            ),
        )
        await self._on_merged(guest.id, player, name)
        await self._hall.read_again(guest.id)

    async def come_in_by(self, request: Request, service: Service, subject: str) -> None:
        """With an identity that ``service`` has vouched for: sign in, add it to the account, or join."""
        rows = await self._database.read(
            "SELECT player FROM sign_ins WHERE service = ? AND subject = ?", service, subject
        )
        here = known(request)
        if here and here.member:
            if not rows:
                await self._database.write(_linking(service, subject, here.id))
            elif rows[0][0] != here.id:
                raise HTTPException(
                    status.HTTP_409_CONFLICT, "That sign-in belongs to another member."
                )
        elif rows:
            await self.sign_in(request, rows[0][0])
        else:
            name = await self._free_name(here.name if here else "Player")
            await self.check_may_join(request, name)
            await self.join(request, name, None, (service, subject))

    async def member_by(self, service: Service, subject: str) -> tuple[str, str] | None:
        """The id and name, for a program with no browser. A newcomer joins, unless that takes an invitation."""
        query = "SELECT id, name, banned FROM sign_ins JOIN players ON id = player WHERE service = ? AND subject = ?"
        while not (rows := await self._database.read(query, service, subject)):
            if (await house_rules(self._database)).invite_only:
                return None
            player, creating = new_player(name := await self._free_name("Player"))
            naming = ("UPDATE players SET name_key = ? WHERE id = ?", (name_key(name), player))
            with suppress(Conflict):  # Another request of theirs, or the name, got there first.
                await self._database.write(creating, naming, _linking(service, subject, player))
        [(player, name, banned)] = rows
        return None if banned else (player, name)

    async def _free_name(self, wanted: str) -> str:
        name = wanted
        while not await is_free(self._database, name):
            name = f"{wanted[: MAX_NAME - 6].strip()} {secrets.randbelow(90_000) + 10_000}"
        return name


def _linking(service: Service, subject: str, player: str) -> Statement:
    return "INSERT INTO sign_ins VALUES (?, ?, ?)", (service, subject, player)
