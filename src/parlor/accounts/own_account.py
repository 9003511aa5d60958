"""What a player can do with their own account: settings, password, a copy of everything, and leaving."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Protocol

from fastapi import APIRouter, HTTPException, Request, Response, status
from fastapi.responses import StreamingResponse

from parlor.accounts import passwords
from parlor.accounts.roster import DELETED_NAME
from parlor.infra import limits
from parlor.infra.database import Database, Statement
from parlor.infra.identity import (
    AnyPlayer,
    Member,
    Visitor,
    address,
    ending_sessions,
    sign_this_browser_out,
)
from parlor.infra.members import name_key
from parlor.infra.sockets import Sockets
from parlor.play.hall import Hall
from parlor.protocol.accounts import Account, Leaving, PasswordChange, Preferences
from parlor.protocol.archive import ArchivedGame

_DATA = {
    "account": "SELECT name, created_at, admin FROM players WHERE id = ?",
    "sign_ins": "SELECT service, subject FROM sign_ins WHERE player = ?",
    "sessions": "SELECT created_at FROM sessions WHERE player = ?",
    "ratings": "SELECT mode, rating, deviation, wins, draws, losses FROM ratings WHERE player = ?",
    "rating_history": "SELECT mode, game, rating, deviation, played_at FROM rating_changes WHERE player = ?",
    "blocked": "SELECT name FROM blocks JOIN players ON id = blocked WHERE blocker = ?",
    "invitations": "SELECT choice, created_at FROM invites WHERE host = ?",
    "drills": 'SELECT drill, tries, "right", streak, best FROM drills WHERE player = ?',
    "arenas": "SELECT arena, rating, withdrawn FROM arena_entrants WHERE player = ?",
    "lichess": "SELECT username FROM lichess_links WHERE player = ?",
    "uploads": """SELECT client_game_id, pgn FROM uploads JOIN upload_keepers ON upload = id
        JOIN sign_ins ON service = 'steam' AND subject = steam_id WHERE player = ?""",
    "rooms": "SELECT id, settings FROM rooms WHERE admin = ?",
}
_ROWS_OF_A_PLAYER = {
    "sign_ins": "player = ?1",
    "tickets": "player = ?1",
    "ratings": "player = ?1",
    "rating_changes": "player = ?1",
    "blocks": "?1 IN (blocker, blocked)",
    "invites": "?1 IN (host, challenged)",
    "drills": "player = ?1",
    "lichess_links": "player = ?1",
    "rooms": "admin = ?1",
    "room_sanctions": "player = ?1",
}


class Games(Protocol):
    def every_game(self, player: str) -> AsyncIterator[ArchivedGame]: ...

    def deleting(self, player: str) -> list[Statement]: ...


async def describe(database: Database, player: Visitor) -> Account:
    [(has_password, preferences)] = await database.read(
        "SELECT password IS NOT NULL, preferences FROM players WHERE id = ?", player.id
    )
    services = await database.read(
        "SELECT DISTINCT service FROM sign_ins WHERE player = ?", player.id
    )
    return Account(
        name=player.name,
        member=player.member,
        admin=player.admin,
        has_password=has_password,
        services=[service for [service] in services],
        preferences=preferences and Preferences.model_validate_json(preferences),
    )


def routes(
    database: Database,
    hall: Hall,
    games: Games,
    sockets: Sockets,
    on_deleted: Callable[[str], Awaitable[object]],
) -> APIRouter:
    router = APIRouter(prefix="/api/me")

    async def has_checked_password(player: Visitor, given: str, request: Request) -> bool:
        """False if the player has none. Raises if ``given`` is not it."""
        [[stored]] = await database.read("SELECT password FROM players WHERE id = ?", player.id)
        if stored and not await passwords.is_right(
            given, stored, name_key(player.name), address(request)
        ):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "That is not your password.")
        return stored is not None

    @router.put("/preferences")
    async def save_preferences(preferences: Preferences, player: AnyPlayer) -> None:
        limits.CHANGES.check(player.id)
        await database.write(
            (
                "UPDATE players SET preferences = ? WHERE id = ?",
                (preferences.model_dump_json(), player.id),
            )
        )

    @router.put("/password")
    async def change_password(change: PasswordChange, member: Member, request: Request) -> None:
        limits.CHANGES.check(member.id)
        await has_checked_password(member, change.old, request)
        await database.write(
            (
                "UPDATE players SET password = ? WHERE id = ?",
                (await passwords.hashed(change.new), member.id),
            ),
            *ending_sessions(member.id, but=member.session),
        )
        await sockets.close_unwelcome()

    @router.get("/data")
    async def download_everything(player: AnyPlayer) -> StreamingResponse:
        limits.DOWNLOADS.check(player.id)

        async def parts() -> AsyncIterator[str]:
            data: dict[str, object] = {
                name: await database.read_named(query, player.id) for name, query in _DATA.items()
            }
            data["preferences"] = (await describe(database, player)).model_dump()["preferences"]
            yield json.dumps(data).removesuffix("}") + ', "games": ['
            comma = ""
            async for game in games.every_game(player.id):
                yield f"{comma}\n{game.model_dump_json()}"
                comma = ","
            yield "]}\n"

        attachment = {"content-disposition": 'attachment; filename="parlor-data.json"'}
        return StreamingResponse(parts(), headers=attachment, media_type="application/json")

    @router.post("/delete")
    async def leave(
        leaving: Leaving, player: AnyPlayer, request: Request, response: Response
    ) -> None:
        by_password = await has_checked_password(player, leaving.confirmation, request)
        if not by_password and name_key(leaving.confirmation) != name_key(player.name):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "Type your name to confirm.")
        await hall.withdraw(player.id)
        # The row stays, emptied, so that opponents' games still have two sides.
        await database.write(
            *games.deleting(player.id),
            *ending_sessions(player.id),
            *(
                (f"DELETE FROM {table} WHERE {rows}", (player.id,))
                for table, rows in _ROWS_OF_A_PLAYER.items()
            ),
            (
                """UPDATE players SET name = ?, name_key = NULL, password = NULL, preferences = NULL,
                admin = FALSE, deleted = TRUE WHERE id = ?""",
                (DELETED_NAME, player.id),
            ),
        )
        await hall.read_again(player.id)
        await on_deleted(player.id)
        sign_this_browser_out(request, response)
        await sockets.close_unwelcome()

    return router
