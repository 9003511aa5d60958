"""What listens to one player. It picks the recogniser, and keeps their voice capsule up to date."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager

from parlor.hearing.audio import AudioStream
from parlor.hearing.deepgram import Deepgram
from parlor.hearing.service import STATUS_TOPIC, Hearing
from parlor.hearing.transcripts import Transcripts
from parlor.hearing.verdict import Verdict
from parlor.infra.bus import Bus
from parlor.infra.connection import Connection
from parlor.infra.settings import Settings
from parlor.infra.time import now
from parlor.language import announce
from parlor.language.commands import Topic
from parlor.language.intent import Ignore, Situation
from parlor.language.text import readings
from parlor.language.words import Words
from parlor.play.ear import Heard, Hearer
from parlor.play.table import Speech
from parlor.protocol.voice import (
    AudioStopped,
    Caption,
    Manner,
    Microphone,
    Recogniser,
    SpokeOver,
    Transcript,
    VoiceRequest,
)
from parlor.rules.terms import Millis

_BUSY = Recogniser(
    status="busy",
    detail="The server is slow to hear right now. Your clock does not pay for the wait.",
)
_DEEPGRAM = Recogniser(
    status="ready", detail="On your turn, this club sends your audio to Deepgram to be recognised."
)
_DEEPGRAM_DOWN = Recogniser(
    status="ready", detail="Deepgram is not answering, so the club's own recogniser is listening."
)
_ASLEEP = Situation(topics=(Topic.WAKING,))
_DEEPGRAM_PATIENCE_S = 1.5
# Estimates, which a clock gives back within its quota.
_DEEPGRAM_DELAY: Millis = 400
_BROWSER_DELAY: Millis = 1_000


class Ear:
    def __init__(
        self, connection: Connection, hearer: Hearer, local: Hearing, settings: Settings
    ) -> None:
        self._connection, self._hearer, self._local = connection, hearer, local
        self._wanted: Situation | None = None
        self._situation: Situation | None = None
        self._asleep = self._private = self._closed = False
        self._spoken_over: Words = ()
        self._speech: Speech = "idle"
        self._words = ""
        self._status: Recogniser | None = None
        self._busy = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._audio = AudioStream(local, self, self._spawn)
        self._transcripts = Transcripts(self._on_transcribed, self._on_transcript_verdict)
        self._deepgram: Deepgram | None = None
        self._understudy: asyncio.Task[None] | None = None
        self._answered: Millis = 0
        self._deepgram_failed = False
        if key := settings.deepgram_key:
            self._deepgram = Deepgram(
                str(settings.deepgram_url),
                key.get_secret_value(),
                self._on_deepgram_text,
                self._on_deepgram_health,
            )
            self._spawn(self._deepgram.run())
        self.show_status()

    def attend(self, situation: Situation | None) -> None:
        if self._closed:
            return
        self._wanted = situation
        situation = _ASLEEP if situation and self._asleep else situation
        before, self._situation = self._situation, situation
        if situation == before:
            return
        if not (situation and before and situation.fen == before.fen):
            self._drop()
        if situation:
            self._audio.listener.situation = situation
            if self._deepgram and (fen := self._turn_for_deepgram()):
                self._deepgram.new_turn(fen)
        if bool(situation) != bool(before):
            self._connection.send(Microphone(live=bool(situation)))

    def take(self, sent: bytes | VoiceRequest) -> None:
        if isinstance(sent, Manner):
            self._audio.listener.pace, self._asleep = sent.pace, sent.asleep
            self._private = sent.private
            self.show_status()
            self.attend(self._wanted)
        elif self._situation is None:
            return
        elif isinstance(sent, SpokeOver):
            self._drop()
            self._spoken_over = readings(sent.text)[0]
        elif isinstance(sent, Transcript):
            self._hear(
                sent.text,
                sent.confidence,
                settled=sent.final,
                paused=sent.final,
                delay=_BROWSER_DELAY,
            )
        elif isinstance(sent, AudioStopped) and not sent.finished:
            self._drop()
        else:
            for stream in (self._outside(), self._audio if self._local.ready else None):
                if stream:
                    stream.feed(sent) if isinstance(sent, bytes) else stream.finish()

    def on_speech(self, speech: Speech) -> None:
        if speech != self._speech:
            self._speech = speech
            self._words *= speech != "idle"
            self._hearer.on_speech(speech)
            self._connection.send(Caption(state=speech, words=self._words))

    def on_words(self, words: Words) -> None:
        if not self._outside():
            self._show(words)

    def on_verdict(self, verdict: Verdict, began: Millis, ended: Millis, queued: Millis) -> None:
        """The local recogniser listens even while Deepgram does, ready to stand in for it."""
        if not self._outside():
            self._decided(verdict, began, ended, queued)
        elif isinstance(verdict.intent, Ignore) or self._answered >= began:
            self.on_speech("idle")
        else:
            self._understudy = self._spawn(self._stand_in(verdict, began, ended))

    def on_load(self, *, busy: bool) -> None:
        self._busy = busy
        self.show_status()

    def show_status(self) -> None:
        status = _BUSY if self._busy else self._local.status
        outside = self._deepgram and not self._private
        if outside and not self._deepgram_failed:
            status = _DEEPGRAM
        elif outside and status.status == "ready":
            status = _DEEPGRAM_DOWN
        if status != self._status:
            self._status = status
            self._connection.send(status)

    def close(self) -> None:
        self._closed = True
        self._transcripts.drop()
        for task in self._tasks:
            task.cancel()
        # Its parts and its hearer all refer back to it.
        if self._tasks:
            asyncio.gather(*self._tasks, return_exceptions=True).add_done_callback(
                lambda _: self._let_go()
            )
        else:
            self._let_go()

    def _let_go(self) -> None:
        del self._hearer, self._audio, self._transcripts
        self._deepgram = self._understudy = None

    def _outside(self) -> Deepgram | None:
        """Deepgram, if it is up and this is the player's own turn. It gets no other audio."""
        deepgram = self._deepgram
        return deepgram if deepgram and deepgram.connected and self._turn_for_deepgram() else None

    def _turn_for_deepgram(self) -> str | None:
        """The position, on the own turn of a player who has not opted out."""
        situation = self._situation
        return situation.fen if situation and not (situation.just_moved or self._private) else None

    def _on_deepgram_text(self, text: str, confidence: float, settled: bool, paused: bool) -> None:
        if self._outside():
            self._hear(text, confidence, settled=settled, paused=paused, delay=_DEEPGRAM_DELAY)

    def _on_deepgram_health(self, healthy: bool) -> None:
        self._deepgram_failed = not healthy
        self._transcripts.drop()
        self.show_status()

    async def _stand_in(self, verdict: Verdict, began: Millis, ended: Millis) -> None:
        asked = now()
        if deepgram := self._outside():
            await deepgram.give_up_after(_DEEPGRAM_PATIENCE_S)
        self._transcripts.drop()
        self._decided(verdict, began, ended, now() - asked)

    def _hear(
        self, text: str, confidence: float, *, settled: bool, paused: bool, delay: Millis
    ) -> None:
        if self._situation:
            self._transcripts.hear(
                text,
                confidence,
                self._situation,
                self._audio.listener.pace,
                settled=settled,
                paused=paused,
                delay=delay,
            )

    def _on_transcribed(self, words: Words) -> None:
        self.on_speech("listening")
        self._show(words)

    def _on_transcript_verdict(self, verdict: Verdict, began: Millis, ended: Millis) -> None:
        self._answered = now()
        if self._understudy:
            self._understudy.cancel()
        self._audio.drop()
        self._decided(verdict, began, ended, 0)

    def _show(self, words: Words) -> None:
        if (shown := announce.caption(words)) != self._words:
            self._words = shown
            self._connection.send(Caption(state=self._speech, words=shown))

    def _decided(self, verdict: Verdict, began: Millis, ended: Millis, queued: Millis) -> None:
        situation = self._situation
        verdict, self._spoken_over = verdict.over(self._spoken_over), ()

        async def deliver() -> None:
            if situation == self._situation:
                lag = max(0, now() - ended - queued)
                await self._hearer.on_heard(
                    Heard(verdict.intent, announce.caption(verdict.words), began, lag, queued)
                )
            if self._speech == "idle":
                self._hearer.on_speech("idle")

        # The hearer sets the capsule from here, and counts as busy until it has acted.
        self._speech, self._words = "idle", ""
        self._spawn(deliver())

    def _drop(self) -> None:
        self._spoken_over = ()
        self._audio.drop()
        self._transcripts.drop()
        if self._deepgram:
            self._deepgram.drop()
        if self._understudy:
            self._understudy.cancel()
        self.on_speech("idle")

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


class Ears:
    """Makes an `Ear` for each socket."""

    def __init__(self, local: Hearing, settings: Settings, bus: Bus) -> None:
        self._local, self._settings, self._bus = local, settings, bus

    @asynccontextmanager
    async def __call__(self, connection: Connection, hearer: Hearer) -> AsyncIterator[Ear]:
        ear = Ear(connection, hearer, self._local, self._settings)
        try:
            with self._bus.subscribed(STATUS_TOPIC, lambda _: ear.show_status()):
                yield ear
        finally:
            ear.close()
