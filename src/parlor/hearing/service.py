"""The club's own recogniser: fetched in the background, and run in other processes, here or elsewhere."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from parlor.hearing import jobs
from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.listener import Look
from parlor.hearing.verdict import Verdict
from parlor.infra.bus import Bus
from parlor.infra.hub import ModelMissing
from parlor.infra.settings import Settings
from parlor.infra.time import now
from parlor.infra.workers import Overloaded, Workers
from parlor.language.words import Words
from parlor.protocol.voice import Recogniser
from parlor.rules.terms import Millis

if TYPE_CHECKING:
    from parlor.hearing.remote import Workforce

STATUS_TOPIC = "hearing.status"
_RETRY_S = 60
_ROLL_CALL_EVERY_S = 2
_READY = Recogniser(status="ready")
_LOADING = Recogniser(
    status="loading", detail="The speech model is loading. Typing works meanwhile."
)
_MISSING = Recogniser(
    status="missing",
    detail="The host's speech model is missing, so moves cannot be heard yet. Typing works.",
)
_NO_WORKER = Recogniser(
    status="missing",
    detail="The club's recogniser is down, so moves cannot be heard just now. Typing works.",
)

log = logging.getLogger(__name__)


class Hearing:
    def __init__(
        self,
        settings: Settings,
        bus: Bus,
        workforce: "Workforce | None" = None,
        max_waiting: int = 500,
    ) -> None:
        self._settings, self._bus, self._workforce = settings, bus, workforce
        self._workers = Workers(settings.hearing_workers, max_waiting=max_waiting)
        self._encoder: Path | None = None
        self._own = _LOADING if settings.hearing_workers else _NO_WORKER
        self._has_workforce = False

    @property
    def status(self) -> Recogniser:
        return _READY if self._has_workforce else self._own

    @property
    def ready(self) -> bool:
        return self._has_workforce or self._encoder is not None

    async def start(self) -> None:
        await asyncio.gather(self._keep_loading(), self._keep_calling_the_roll())

    async def load(self) -> None:
        path, count = (
            await ENCODER.fetch(self._settings, self._on_progress),
            self._settings.hearing_workers,
        )
        await asyncio.gather(*(self._workers.run(jobs.warm_up, path) for _ in range(count)))
        self._encoder = path
        self._announce(_READY)

    async def close(self) -> None:
        self._workers.close()
        if self._workforce:
            await self._workforce.close()

    async def recognise(self, look: Look) -> tuple[Verdict, Millis]:
        """The verdict and its time in the queue. Raises `Overloaded` past capacity."""
        asked = now()
        if (
            self._workforce
            and self._has_workforce
            and (heard := await self._workforce.recognise(look))
        ):
            return heard
        if not self._encoder:
            raise Overloaded
        lost = now() - asked
        verdict, queued = await self._workers.run(
            jobs.recognise, self._encoder, look.audio, look.situation
        )
        return verdict, lost + queued

    async def caption(self, audio: Callable[[], bytes]) -> Words | None:
        """A caption is a luxury: it is made only when it would keep no move waiting."""
        if self._workforce and self._has_workforce:
            return await self._workforce.caption(audio())
        if self._encoder and self._workers.idle:
            with suppress(Overloaded):
                return (await self._workers.run(jobs.transcribe, self._encoder, audio()))[0]
        return None

    async def _keep_loading(self) -> None:
        """So that a model that turns up later is used without a restart."""
        complaint = None
        while self._settings.hearing_workers and not self._encoder:
            try:
                await self.load()
            except (ModelMissing, Overloaded) as problem:
                if str(problem) != complaint:
                    log.warning(
                        complaint := str(problem) or "The speech model could not be started."
                    )
                self._announce(_MISSING)
                await asyncio.sleep(_RETRY_S)

    async def _keep_calling_the_roll(self) -> None:
        while self._workforce:
            there = await self._workforce.is_there()
            if there != self._has_workforce:
                self._has_workforce = there
                self._bus.publish(STATUS_TOPIC, "")
            await asyncio.sleep(_ROLL_CALL_EVERY_S)

    def _on_progress(self, share: float) -> None:
        detail = f"Fetching the speech model: {share:.0%}. Typing works meanwhile."
        self._announce(Recogniser(status="loading", detail=detail))

    def _announce(self, status: Recogniser) -> None:
        self._own = status
        self._bus.publish(STATUS_TOPIC, "")
