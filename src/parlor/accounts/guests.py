"""A guest is a name and a signed cookie."""

import secrets

from fastapi import APIRouter, Request

from parlor.infra.database import Database
from parlor.infra.identity import address, remember, visitor
from parlor.infra.limits import RateLimit
from parlor.infra.time import date
from parlor.protocol.club import NameChoice, Player


def routes(database: Database) -> APIRouter:
    router = APIRouter(prefix="/api")
    naming = RateLimit(300, per_minute=60, what="new names from this address")

    @router.get("/me")
    async def me(request: Request) -> Player | None:
        for player, name in await database.read(
            "SELECT id, name FROM players WHERE id = ?", visitor(request)
        ):
            remember(request, player)  # Each visit renews the cookie.
            return Player(name=name)
        return None

    @router.put("/me")
    async def choose_name(choice: NameChoice, request: Request) -> Player:
        naming.check(address(request))
        player = visitor(request) or secrets.token_urlsafe(12)
        await database.write(
            (
                """INSERT INTO players (id, name, created_at) VALUES (?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET name = excluded.name""",
                (player, choice.name, date()),
            )
        )
        remember(request, player)
        return Player(name=choice.name)

    return router
