"""Listing, replaying, exporting, importing and deleting one's own games."""

import asyncio
import sys
import tempfile
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import anyio
from fastapi import APIRouter, Depends, HTTPException, Query, Request, status
from fastapi.responses import Response, StreamingResponse
from starlette.requests import ClientDisconnect

from parlor.archive.sheet import as_pgn
from parlor.archive.shelf import Kept, Shelf
from parlor.infra import limits
from parlor.infra.database import Database
from parlor.infra.identity import AnyPlayer, Member
from parlor.play.hall import Hall
from parlor.protocol.archive import ArchivedGame, GamePage, Search

_PGN = "application/x-chess-pgn; charset=utf-8"
_IMPORTS_AT_ONCE = 2


def _attachment(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}.pgn"'}


def routes(database: Database, shelf: Shelf, hall: Hall) -> APIRouter:
    router = APIRouter()
    importing = asyncio.Semaphore(_IMPORTS_AT_ONCE)

    async def own(game: str, player: str) -> Kept:
        if kept := await shelf.find(player, game):
            return kept
        raise HTTPException(status.HTTP_404_NOT_FOUND, "There is no such game.")

    @router.get("/api/games")
    async def games(search: Annotated[Search, Query()], player: AnyPlayer) -> GamePage:
        if search.opponent:
            limits.SEARCHES.check(player.id)
        return await shelf.page(player.id, search)

    @router.get("/api/games.pgn")
    async def export_all(
        search: Annotated[Search, Query()], player: AnyPlayer
    ) -> StreamingResponse:
        limits.EXPORTS.check(player.id)
        pgn = (as_pgn(kept.sheet) async for kept in shelf.matching(player.id, search))
        return StreamingResponse(pgn, headers=_attachment("parlor-games"), media_type=_PGN)

    @router.get("/api/games/{game}")
    async def replay(game: str, player: AnyPlayer) -> ArchivedGame:
        return (await own(game, player.id)).in_full()

    @router.get("/api/games/{game}/pgn")
    async def export(game: str, player: AnyPlayer) -> Response:
        kept = await own(game, player.id)
        return Response(
            as_pgn(kept.sheet), headers=_attachment(f"parlor-{kept.id}"), media_type=_PGN
        )

    @router.delete("/api/games/{game}")
    async def delete(game: str, player: AnyPlayer) -> None:
        await own(game, player.id)
        await database.write(*shelf.deleting(player.id, game))
        await hall.read_again(player.id)

    async def uploaded(member: Member, request: Request) -> AsyncIterator[Path]:
        """The body as a file, which lasts until the answer has been sent."""
        limits.IMPORTS.check(member.id)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "upload.pgn"
            try:
                async with await anyio.open_file(path, "wb") as file:
                    async for chunk in request.stream():
                        await file.write(chunk)
            except ClientDisconnect:
                raise HTTPException(
                    status.HTTP_400_BAD_REQUEST, "The upload was cut short."
                ) from None
            yield path

    @router.post(limits.UPLOAD_PATH)
    async def import_games(
        member: Member, path: Annotated[Path, Depends(uploaded)]
    ) -> StreamingResponse:
        """Answers with one `ImportProgress` a line."""

        async def progress() -> AsyncIterator[bytes]:
            async with importing:
                place = database.place
                command = ("-P", "-m", "parlor.archive.importer", place.folder, member.id, path)
                process = await asyncio.create_subprocess_exec(
                    sys.executable, *command, stdin=PIPE, stdout=PIPE
                )
                assert process.stdin
                process.stdin.write(f"{place.url or ''}\n".encode())
                try:
                    while process.stdout and (chunk := await process.stdout.read(2**16)):
                        yield chunk
                finally:
                    with suppress(ProcessLookupError):
                        process.kill()

        return StreamingResponse(progress(), media_type="application/x-ndjson")

    return router
