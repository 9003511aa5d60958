"""The local recogniser as the server has it: fetched in the background, and run in worker processes."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from parlor.hearing import recogniser
from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.listener import Look
from parlor.hearing.verdict import Verdict
from parlor.infra.bus import Bus
from parlor.infra.hub import ModelMissing
from parlor.infra.settings import Settings
from parlor.infra.workers import Overloaded, Workers
from parlor.language.words import Words
from parlor.protocol.voice import Recogniser
from parlor.rules.terms import Millis

STATUS_TOPIC = "hearing.status"
_RETRY_S = 60
_MAX_WAITING = 500
_MISSING = "The host's speech model is missing, so moves cannot be heard yet. Typing works."

log = logging.getLogger(__name__)


class LocalRecogniser:
    def __init__(self, settings: Settings, bus: Bus) -> None:
        self._settings, self._bus = settings, bus
        self._workers: Workers | None = None
        self._encoder: Path | None = None
        self.status = Recogniser(
            status="loading", detail="The speech model is loading. Typing works meanwhile."
        )

    @property
    def ready(self) -> bool:
        return self._encoder is not None

    async def start(self) -> None:
        """Keeps trying, so that a model that turns up later is used without a restart."""
        count, complaint = self._settings.hearing_workers, None
        self._workers = workers = Workers(count, max_waiting=_MAX_WAITING)
        while not self.ready:
            try:
                path = await ENCODER.fetch(self._settings, self._on_progress)
                await asyncio.gather(*(workers.run(recogniser.warm_up, path) for _ in range(count)))
                self._encoder = path
            except (ModelMissing, Overloaded) as problem:
                if str(problem) != complaint:
                    log.warning(
                        complaint := str(problem) or "The speech model could not be started."
                    )
                self._announce(Recogniser(status="missing", detail=_MISSING))
                await asyncio.sleep(_RETRY_S)
        self._announce(Recogniser(status="ready"))

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    async def recognise(self, look: Look) -> tuple[Verdict, Millis]:
        """The verdict and its time in the queue. Raises `Overloaded` past capacity."""
        if not (self._workers and self._encoder):
            raise Overloaded
        return await self._workers.run(
            recogniser.recognise, self._encoder, look.audio, look.situation
        )

    async def caption(self, audio: Callable[[], bytes]) -> Words | None:
        """A caption is a luxury: it is made only when it would keep no move waiting."""
        if self._workers and self._encoder and self._workers.idle:
            with suppress(Overloaded):
                return (await self._workers.run(recogniser.transcribe, self._encoder, audio()))[0]
        return None

    def _on_progress(self, share: float) -> None:
        detail = f"Fetching the speech model: {share:.0%}. Typing works meanwhile."
        self._announce(Recogniser(status="loading", detail=detail))

    def _announce(self, status: Recogniser) -> None:
        if status != self.status:
            self.status = status
            self._bus.publish(STATUS_TOPIC, status.model_dump_json())
