"""Words from an outside recogniser, which arrive in pieces and with a confidence of their own."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from parlor.hearing.verdict import PAUSES, Verdict
from parlor.infra.time import now
from parlor.language.intent import Illegal, Situation
from parlor.language.text import MAX_TEXT, readings, understand_text
from parlor.language.words import Words
from parlor.protocol.voice import Pace
from parlor.rules.terms import Millis

_TRUSTED = 0.7
_BEYOND_DOUBT = 0.98
_GIVE_UP_S = 5


class Transcripts:
    def __init__(
        self,
        on_words: Callable[[Words], None],
        on_verdict: Callable[[Verdict, Millis, Millis], None],
    ) -> None:
        """``on_verdict`` is also told when the speech began and ended."""
        self._on_words, self._on_verdict = on_words, on_verdict
        self._settled, self._confidence = "", 1.0
        self._began: Millis | None = None
        self._timer: asyncio.TimerHandle | None = None

    def hear(
        self,
        text: str,
        confidence: float,
        situation: Situation,
        pace: Pace,
        *,
        settled: bool,
        paused: bool,
        delay: Millis,
    ) -> None:
        """A ``settled`` piece will not be revised; after a ``paused`` one the speaker has stopped.

        ``delay`` is how long after the sound this recogniser's words usually arrive.
        """
        whole = f"{self._settled} {text}".strip()[: MAX_TEXT + 1]
        if not whole or not (text or paused):
            return
        self._stop_timer()
        self._began = began = self._began or now() - delay
        if settled and text:
            self._settled, self._confidence = whole, min(self._confidence, confidence)
        words = readings(whole)[0]
        self._on_words(words)
        meaning = understand_text(whole, situation)
        verdict = _trusted(
            Verdict(meaning.intent, words, meaning.unfinished), self._confidence if settled else 0
        )
        # The recogniser has already waited for a short pause of its own.
        wait = (
            (verdict.pause(situation, pace) - PAUSES["normal"][0]) / 1_000 if paused else _GIVE_UP_S
        )
        self._timer = asyncio.get_running_loop().call_later(
            wait, self._decide, verdict, began, now() - delay
        )

    def drop(self) -> None:
        self._stop_timer()
        self._settled, self._confidence, self._began = "", 1.0, None

    def _decide(self, verdict: Verdict, began: Millis, ended: Millis) -> None:
        self.drop()
        self._on_verdict(verdict, began, ended)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()


def _trusted(verdict: Verdict, confidence: float) -> Verdict:
    if confidence < _TRUSTED:
        return verdict.unsure()
    if isinstance(verdict.intent, Illegal) and confidence < _BEYOND_DOUBT:
        return replace(verdict, intent=replace(verdict.intent, strike=False))
    return verdict
