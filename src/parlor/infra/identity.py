"""Whose request this is, and what that lets them do.

The signed cookie names a session in the database, so signing out or a ban takes effect at once.
"""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, HTTPException, status
from itsdangerous import TimestampSigner
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from parlor.infra.database import Database, Statement, StorageError
from parlor.infra.errors import unavailable
from parlor.infra.limits import GAMCHESS_PATH
from parlor.infra.time import date
from parlor.protocol.accounts import HouseRules

GAMCHESS_COOKIE = "gamchess_session"
_COOKIE_LIFETIME_S = 400 * 24 * 60 * 60
_VISITORS = """SELECT player, name, name_key IS NOT NULL AS member, admin, sessions.id AS session
    FROM sessions JOIN players ON players.id = player WHERE NOT banned AND sessions.id"""


@dataclass(frozen=True, slots=True)
class Visitor:
    id: str
    name: str
    member: bool
    admin: bool
    session: str


async def house_rules(database: Database) -> HouseRules:
    [(invite_only, guests)] = await database.read("SELECT invite_only, guests FROM club")
    return HouseRules(invite_only=invite_only, guests=guests)


async def no_longer_open(database: Database, sessions: list[str], rules: HouseRules) -> set[str]:
    """Nearly always none, so they are counted first."""
    marks, values = ", ".join("?" * len(sessions)), (*sessions, rules.admits(member=False))
    still_open = f"FROM ({_VISITORS} IN ({marks})) found WHERE member OR ?"
    if await database.read(f"SELECT count(*) {still_open}", *values) == [(len(sessions),)]:
        return set()
    return set(sessions) - {
        session for [session] in await database.read(f"SELECT session {still_open}", *values)
    }


class _Ageless(TimestampSigner):
    def unsign(self, signed_value: Any, max_age: Any = None, return_timestamp: Any = False) -> Any:
        return super().unsign(signed_value)


class Cookies(SessionMiddleware):
    """A cookie's age is not checked: a clock that is set back, or another node's, would refuse a new one."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        # Browsers share cookies between ports, so two clubs on one machine need two names.
        name = f"parlor-{hashlib.sha256(secret.encode()).hexdigest()[:8]}"
        super().__init__(app, secret, name, _COOKIE_LIFETIME_S)
        self.signer = _Ageless(secret)


class Identify:
    """Looks up the visitor and the house rules once, before any route that needs them."""

    def __init__(self, app: ASGIApp, database: Database) -> None:
        self._app, self._database = app, database

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if path.startswith(("/api/", "/ws/", "/auth/")) and not path.startswith(GAMCHESS_PATH):
            session = scope["session"].get("id")
            try:
                scope["visitor"], scope["house_rules"] = await self._look_up(session)
            except StorageError as error:
                return await unavailable(error)(scope, receive, send)
        await self._app(scope, receive, send)

    async def _look_up(self, session: str | None) -> tuple[Visitor | None, HouseRules]:
        [(invite_only, guests, player, name, member, admin, session)] = await self._database.read(
            f"SELECT invite_only, guests, found.* FROM club LEFT JOIN ({_VISITORS} = ?) found ON TRUE",
            session or "",
        )
        found = Visitor(player, name, bool(member), bool(admin), session or "") if player else None
        return found, HouseRules(invite_only=invite_only, guests=guests)


def known(connection: HTTPConnection) -> Visitor | None:
    """Even a guest whom the house rules now keep out: their games are theirs when they join."""
    found: Visitor | None = connection.scope["visitor"]
    return found


def rules_for(connection: HTTPConnection) -> HouseRules:
    rules: HouseRules = connection.scope["house_rules"]
    return rules


def visitor(connection: HTTPConnection) -> Visitor | None:
    found = known(connection)
    return found if found and rules_for(connection).admits(member=found.member) else None


def may_look_around(connection: HTTPConnection) -> bool:
    return not rules_for(connection).invite_only or visitor(connection) is not None


def address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def begin_session(
    database: Database, connection: HTTPConnection, player: str, *first: Statement
) -> None:
    """Store ``first``, and with it sign this browser in. Any session that it had ends."""
    session = secrets.token_urlsafe(18)
    await database.write(
        *first,
        ("DELETE FROM sessions WHERE id = ?", (connection.session.get("id"),)),
        ("INSERT INTO sessions VALUES (?, ?, ?)", (session, player, date())),
    )
    connection.session["id"] = session


def ending_sessions(player: str, *, but: str = "") -> list[Statement]:
    """Everywhere, gamchess clients too."""
    return [
        ("DELETE FROM sessions WHERE player = ? AND id <> ?", (player, but)),
        (
            """INSERT INTO steam_sign_outs SELECT subject, ?2 FROM sign_ins WHERE service = 'steam' AND player = ?1
            ON CONFLICT (steam_id) DO UPDATE SET happened_at = excluded.happened_at""",
            (player, date()),
        ),
    ]


def sign_this_browser_out(connection: HTTPConnection, response: Response) -> None:
    connection.session.clear()
    if GAMCHESS_COOKIE in connection.cookies:
        response.delete_cookie(GAMCHESS_COOKIE, secure=True, httponly=True)


async def _looking(connection: HTTPConnection) -> None:
    if not may_look_around(connection):
        raise HTTPException(
            status.HTTP_401_UNAUTHORIZED, "This club is for its members. Sign in first."
        )


async def _player(connection: HTTPConnection) -> Visitor:
    if (found := visitor(connection)) is None:
        guests = rules_for(connection).admits(member=False)
        raise HTTPException(
            status.HTTP_401_UNAUTHORIZED, "Choose a name first." if guests else "Sign in first."
        )
    return found


AnyPlayer = Annotated[Visitor, Depends(_player)]


async def _member(player: AnyPlayer) -> Visitor:
    if not player.member:
        raise HTTPException(
            status.HTTP_403_FORBIDDEN, "That is for members. Joining keeps your games."
        )
    return player


async def _admin(player: AnyPlayer) -> None:
    if not player.admin:
        raise HTTPException(status.HTTP_403_FORBIDDEN, "That is for the club's admin.")


Member = Annotated[Visitor, Depends(_member)]
LOOKING = Depends(_looking)
ADMIN = Depends(_admin)
