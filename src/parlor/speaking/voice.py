"""The voice as the server has it: fetched when somebody first needs it, and slower to get the CPU than hearing."""

import asyncio
import logging
from pathlib import Path

from cachetools import LRUCache
from fastapi import APIRouter, HTTPException, Response, status

from parlor.infra import limits
from parlor.infra.hub import ModelFile, ModelMissing
from parlor.infra.identity import AnyPlayer
from parlor.infra.settings import Settings
from parlor.infra.time import now
from parlor.infra.workers import Overloaded, Workers
from parlor.protocol.voice import Sentence
from parlor.speaking import synthesis

_NAME = "en/en_US/john/medium/en_US-john-medium.onnx"
FILES = [
    ModelFile("built-in voice", "rhasspy/piper-voices", "main", name, sha256)
    for name, sha256 in (
        (_NAME, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        (f"{_NAME}.json", "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    )
]
_REMEMBERED_BYTES = 16 * 2**20
_PATIENCE_S = 5
_RETRY_MS = 60_000

log = logging.getLogger(__name__)


def _unavailable(detail: str) -> HTTPException:
    return HTTPException(status.HTTP_503_SERVICE_UNAVAILABLE, detail)


class BuiltInVoice:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._workers = Workers(1, max_waiting=20, niceness=5)
        self._said: LRUCache[Sentence, bytes] = LRUCache(_REMEMBERED_BYTES, len)
        self._fetching: asyncio.Task[list[Path]] | None = None
        self._failed_at: int | None = None

    def close(self) -> None:
        self._workers.close()
        if self._fetching:
            self._fetching.cancel()

    def routes(self) -> APIRouter:
        router = APIRouter()

        @router.post("/api/speech")
        async def speak(sentence: Sentence, player: AnyPlayer) -> Response:
            limits.SENTENCES.check(player.id)
            return Response(await self._say(sentence), media_type="audio/wav")

        return router

    async def _say(self, sentence: Sentence) -> bytes:
        if (sound := self._said.get(sentence)) is None:
            model, config = await self._files()
            try:
                sound, _ = await self._workers.run(
                    synthesis.as_wav, model, config, sentence.text, sentence.rate
                )
            except Overloaded:
                raise _unavailable("The club's voice is too busy to speak.") from None
            self._said[sentence] = sound
        return sound

    async def _files(self) -> list[Path]:
        if self._fetching is None or (self._failed_at and now() - self._failed_at > _RETRY_MS):
            self._fetching, self._failed_at = asyncio.create_task(self._fetch()), None
        if not (await asyncio.wait([self._fetching], timeout=_PATIENCE_S))[0]:
            raise _unavailable("The club is fetching its voice, which it has to do only once.")
        if self._fetching.cancelled():
            raise _unavailable("The club is stopping.")
        if not (files := self._fetching.result()):
            raise _unavailable("This browser has no voice, and the club could not fetch its own.")
        return files

    async def _fetch(self) -> list[Path]:
        try:
            return [await file.fetch(self._settings) for file in FILES]
        except ModelMissing as problem:
            log.warning(problem)
            self._failed_at = now()
            return []
