"""One microphone's audio on its way through the local recogniser."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Protocol

from parlor.hearing.listener import Decision, Listener, Look
from parlor.hearing.service import Hearing
from parlor.hearing.utterance import FRAME_BYTES, FRAME_MS
from parlor.hearing.verdict import Verdict
from parlor.infra import metrics
from parlor.infra.time import now
from parlor.infra.workers import Overloaded
from parlor.language.intent import Situation, Unclear
from parlor.language.words import UNKNOWN, Words
from parlor.play.table import Speech
from parlor.rules.terms import Millis

_CAPTION_EVERY_MS = 360
_BUSY: Millis = 500


class Reports(Protocol):
    def on_speech(self, speech: Speech) -> None: ...

    def on_words(self, words: Words) -> None: ...

    def on_verdict(
        self, verdict: Verdict, began: Millis, ended: Millis, queued: Millis
    ) -> None: ...

    def on_load(self, *, busy: bool) -> None: ...


class AudioStream:
    def __init__(
        self,
        recogniser: Hearing,
        reports: Reports,
        spawn: Callable[[Coroutine[None, None, None]], asyncio.Task[None]],
    ) -> None:
        self.listener = Listener(Situation())
        self._recogniser, self._reports, self._spawn = recogniser, reports, spawn
        self._partial = b""
        self._arrived = now()
        self._queued: Millis = 0
        self._uncaptioned_ms = 0
        self._speaking = False
        self._captioning: asyncio.Task[None] | None = None

    def feed(self, audio: bytes) -> None:
        self._arrived, audio = now(), self._partial + audio
        whole = len(audio) - len(audio) % FRAME_BYTES
        self._partial = audio[whole:]
        for start in range(0, whole, FRAME_BYTES):
            self._take(self.listener.feed(audio[start : start + FRAME_BYTES]))
            self._caption()

    def finish(self) -> None:
        self._take(self.listener.release())

    def drop(self) -> None:
        self.listener.drop()
        self._partial = b""
        self._end_utterance()

    def _take(self, step: Look | Decision | None) -> None:
        if isinstance(step, Decision):
            began, ended, queued = (
                self._arrived - step.began_ms,
                self._arrived - step.ended_ms,
                self._queued,
            )
            self._end_utterance()
            self._reports.on_verdict(step.verdict, began, ended, queued)
        elif step:
            self._reports.on_speech("working")
            self._spawn(self._look(step))
        elif self.listener.speaking != self._speaking:
            self._speaking = self.listener.speaking
            self._reports.on_speech("listening" if self._speaking else "idle")

    async def _look(self, look: Look) -> None:
        asked = now()
        try:
            verdict, queued = await self._recogniser.recognise(look)
        except Overloaded:
            verdict, queued = Verdict(Unclear(), (UNKNOWN,)), max(_BUSY, now() - asked)
        metrics.HEARING_QUEUE.observe(queued / 1_000)
        self._reports.on_load(busy=queued >= _BUSY)
        if not self.listener.is_waiting_for(look):
            return
        self._queued += queued
        step = self.listener.saw(look, verdict)
        if step is None and self.listener.speaking:
            self._reports.on_speech("listening")
            self._reports.on_words(verdict.words)
        self._take(step)

    def _caption(self) -> None:
        self._uncaptioned_ms = self._uncaptioned_ms + FRAME_MS if self._speaking else 0
        if self._uncaptioned_ms >= _CAPTION_EVERY_MS and self.listener.mid_word:
            self._uncaptioned_ms = 0
            self._captioning = self._spawn(self._show_words())

    async def _show_words(self) -> None:
        if words := await self._recogniser.caption(self.listener.so_far):
            self._reports.on_words(words)

    def _end_utterance(self) -> None:
        self._queued, self._speaking = 0, False
        if self._captioning:
            self._captioning.cancel()
