"""Games that a client has played somewhere else. Each is given back as it came, and shown in the web archive."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any, Self
from uuid import uuid4

from fastapi import HTTPException, status
from pydantic import Field, model_validator
from starlette.requests import Request

from parlor.archive.importer import sheet_from, shelving
from parlor.gamchess import wire
from parlor.gamchess.identity import Caller
from parlor.gamchess.wire import Body, Json, Seat, Uuid
from parlor.infra import limits
from parlor.infra.database import Conflict, Database, Statement
from parlor.infra.time import date
from parlor.protocol.archive import Score
from parlor.rules.terms import Color

_PGN_BYTES = 256 * 1024
_GAME = "SELECT uploads.* FROM uploads"
_OWN = f"{_GAME} JOIN upload_keepers ON upload = id WHERE steam_id = ?"
_RELAYED = """SELECT white_steam_id, black_steam_id,
    CASE WHEN NOT white_keeps THEN white_steam_id WHEN NOT black_keeps THEN black_steam_id END
    FROM relay_games JOIN games ON id = game WHERE game = ?"""


class Upload(Body):
    client_game_id: Uuid
    pgn: Annotated[str, Field(min_length=1)]
    result: Score
    white_steam_id: Seat = None
    black_steam_id: Seat = None

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        if len(self.pgn.encode()) > _PGN_BYTES:
            raise ValueError(f"a PGN may hold at most {_PGN_BYTES:,} bytes")
        return self


def _check_seated(caller: Caller, *seats: object) -> None:
    if caller.steam_id not in seats:
        raise HTTPException(status.HTTP_403_FORBIDDEN, "You did not play in that game.")


class Uploads:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def take(self, request: Request, caller: Caller) -> Json:
        game = await wire.body(request, Upload, _PGN_BYTES + 4 * 1024)
        _check_seated(caller, game.white_steam_id, game.black_steam_id)
        limits.GAMCHESS_UPLOADS.check(caller.player)
        relayed = await self._database.read(_RELAYED, game.client_game_id)
        for white, black, _ in relayed:
            _check_seated(caller, white, black)
            game = Upload(**game.model_dump() | {"white_steam_id": white, "black_steam_id": black})
        stored = f"{_GAME} WHERE client_game_id = ?"
        if not await self._read(stored, game.client_game_id):
            with suppress(Conflict):  # The opponent's upload came first.
                await self._database.write(*await self._storing(game, caller, relayed))
        [row] = await self._read(stored, game.client_game_id)
        _check_seated(caller, row["white_steam_id"], row["black_steam_id"])
        await self._catch_up(caller)
        return row

    async def listed(self, request: Request, caller: Caller) -> Json:
        limit, offset = (
            wire.clamped(request, "limit", 50, 1, 200),
            wire.clamped(request, "offset", 0, 0, 2**31),
        )
        await self._catch_up(caller)
        newest = f"{_OWN} ORDER BY upload_keepers.played_at DESC, upload DESC LIMIT ? OFFSET ?"
        return {"games": await self._read(newest, caller.steam_id, limit, offset)}

    async def fetch(self, request: Request, caller: Caller) -> Json:
        for game in await self._read(f"{_OWN} AND id = ?", caller.steam_id, wire.path_id(request)):
            return game
        raise wire.unknown("game")

    async def _catch_up(self, caller: Caller) -> None:
        """What opponents uploaded before the caller was a member goes into their web archive too."""
        missing = """SELECT copy, pgn, result, uploads.played_at, white_steam_id FROM uploads
            JOIN upload_keepers ON upload = id WHERE steam_id = ? AND copy <> client_game_id
            AND NOT EXISTS (SELECT 1 FROM imports WHERE id = copy) LIMIT 200"""
        for copy, pgn, result, at, white in await self._database.read(missing, caller.steam_id):
            sheet = await asyncio.to_thread(sheet_from, pgn, result)
            color: Color = "white" if white == caller.steam_id else "black"
            await self._database.write(
                shelving(copy, caller.player, color, at, sheet, uploaded=True)
            )

    async def _read(self, query: str, *values: object) -> list[Json]:
        return [
            row | {"played_at": wire.moment(row["played_at"])}
            for row in await self._database.read_named(query, *values)
        ]

    async def _storing(self, game: Upload, caller: Caller, relayed: list[Any]) -> list[Statement]:
        """A relay game is in the web archive already, or has been deleted from it."""
        is_here = bool(relayed)
        upload, at = str(uuid4()), date()
        seats: dict[str | None, Color] = {
            game.black_steam_id: "black",
            game.white_steam_id: "white",
        }
        row = (
            upload,
            game.client_game_id,
            game.pgn,
            game.white_steam_id,
            game.black_steam_id,
            game.result,
            at,
            caller.steam_id,
        )
        statements: list[Statement] = [("INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)]
        sheet = None if is_here else await asyncio.to_thread(sheet_from, game.pgn, game.result)
        for nobody in (None, *(deleted_by for *_, deleted_by in relayed)):
            seats.pop(nobody, None)
        for steam_id, color in seats.items():
            copy = game.client_game_id if is_here else f"{upload}-{color[0]}"
            statements.append(
                ("INSERT INTO upload_keepers VALUES (?, ?, ?, ?)", (steam_id, at, upload, copy))
            )
            members = await self._database.read(
                "SELECT player FROM sign_ins WHERE service = 'steam' AND subject = ?", steam_id
            )
            statements += [
                shelving(copy, player, color, at, sheet, uploaded=True)
                for [player] in members
                if sheet
            ]
        return statements
