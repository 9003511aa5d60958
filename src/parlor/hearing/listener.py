"""When to run the recogniser, and when its answer is final. There is no I/O and no clock here:
frames go in, the caller runs each `Look`, and the time is the audio's own.
"""

from dataclasses import dataclass

from parlor.hearing.utterance import FRAME_MS, SAME_VOICE_DB, Utterance
from parlor.hearing.verdict import PAUSES, Verdict
from parlor.language.intent import Ask, Ignore, Illegal, Order, Play, Reply, Situation, Unclear
from parlor.language.words import UNKNOWN
from parlor.protocol.voice import Pace

_LONGEST_MS = 9_000
_CERTAINLY_TALK_MS = 1_500
_LONGEST_COUGH_MS = 450
_SECOND_LOOK_MS = 320
_NEARER_VOICE_DB = 6
_SHORTEST_MOVE_MS = 100


@dataclass(frozen=True, eq=False)
class Look:
    """Audio to recognise. Give the verdict to `Listener.saw`."""

    audio: bytes
    situation: Situation
    frames: int


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    began_ms: int
    ended_ms: int
    """Both count back from the latest frame."""


class Listener:
    def __init__(self, situation: Situation, pace: Pace = "normal") -> None:
        self.situation, self.pace = situation, pace
        self._speech = Utterance()
        self._looking: Look | None = None
        self._seen: tuple[Look, Verdict] | None = None
        self._released = False
        self._talk_peak: float | None = None
        """How loud the talk was, while this utterance is known to be nothing more."""
        self._last_talk: tuple[int, float] | None = None
        self._frames = 0

    @property
    def speaking(self) -> bool:
        return self._speech.begun and self._talk_peak is None

    @property
    def mid_word(self) -> bool:
        return self.speaking and self._speech.quiet == 0

    def is_waiting_for(self, look: Look) -> bool:
        """False once the speech that it was taken from has been dropped."""
        return look is self._looking

    def feed(self, frame: bytes) -> Look | Decision | None:
        speech = self._speech
        self._frames += 1
        self._released = False
        speech.add(frame)
        if self._talk_peak is not None and speech.peak > self._talk_peak + _NEARER_VOICE_DB:
            self._begin_again(keep=min(len(speech), 20))
        return self._next_step()

    def saw(self, look: Look, verdict: Verdict) -> Look | Decision | None:
        self._looking, self._seen = None, (look, verdict)
        talk = isinstance(verdict.intent, Ignore) and not verdict.unfinished
        if talk and self._speech.age * FRAME_MS > _CERTAINLY_TALK_MS:
            self._talk_peak = self._speech.peak
        return self._next_step()

    def release(self) -> Look | Decision | None:
        """The player has let go of the key, so nothing more is coming."""
        self._released = True
        return self._next_step()

    def drop(self) -> None:
        speech = self._speech
        if speech.begun and speech.age * FRAME_MS > _CERTAINLY_TALK_MS:
            self._last_talk = (self._frames - speech.quiet, speech.peak)
        self._begin_again(keep=0)

    def so_far(self) -> bytes:
        return self._speech.audio()

    def _next_step(self) -> Look | Decision | None:
        speech = self._speech
        if not speech.begun or self._looking:
            return None
        quiet = speech.quiet
        quiet_ms = _LONGEST_MS if self._released else quiet * FRAME_MS
        if (len(speech) - quiet) * FRAME_MS > _LONGEST_MS:
            return self._decide(Verdict(Ignore(), (UNKNOWN,)))
        if quiet_ms < PAUSES["normal"][0]:
            return None
        if self._needs_a_look(quiet, quiet_ms):
            self._looking = Look(speech.audio(), self.situation, len(speech))
            return self._looking
        assert self._seen
        verdict = self._seen[1]
        if not verdict.words or quiet_ms >= verdict.pause(self.situation, self.pace):
            return self._decide(verdict)
        return None

    def _needs_a_look(self, quiet: int, quiet_ms: int) -> bool:
        if self._seen is None:
            return True
        if self._talk_peak is not None:
            return False
        look, verdict = self._seen
        unseen = len(self._speech) - look.frames
        if unseen > quiet or look.situation != self.situation:
            return True
        # A soft last syllable can pass for quiet, so a doubtful verdict gets to hear a little more.
        doubtful = isinstance(verdict.intent, Ask | Illegal | Unclear) or verdict.unfinished
        return (
            doubtful
            and unseen > 0
            and (quiet - unseen) * FRAME_MS < _SECOND_LOOK_MS <= quiet_ms
            and not self._released
        )

    def _decide(self, verdict: Verdict) -> Decision:
        speech = self._speech
        sounded_ms = (speech.age - speech.quiet) * FRAME_MS
        if isinstance(verdict.intent, Play) and sounded_ms < _SHORTEST_MOVE_MS:
            verdict = Verdict(Ignore(), ())
        if self._last_talk:
            talk_ended, talk_peak = self._last_talk
            # Two syllables are easily found in talk, so they must be louder than one voice ever varies.
            if speech.peak < talk_peak + (
                _NEARER_VOICE_DB if len(verdict.words) > 2 else SAME_VOICE_DB
            ):
                verdict = verdict.after_talk((self._frames - speech.age - talk_ended) * FRAME_MS)
        if speech.cut_short:  # Without its first word, "knight f3" is a pawn move.
            verdict = (
                verdict.after_talk(0)
                if isinstance(verdict.intent, Order | Reply)
                else verdict.unsure()
            )
        if (
            isinstance(verdict.intent, Ignore)
            and verdict.words
            and sounded_ms > _LONGEST_COUGH_MS
            and not verdict.unfinished
        ):
            self._last_talk = (self._frames - speech.quiet, speech.peak)
        decision = Decision(verdict, speech.age * FRAME_MS, speech.quiet * FRAME_MS)
        self._begin_again(keep=speech.quiet)
        return decision

    def _begin_again(self, *, keep: int) -> None:
        self._speech.clear(keep=keep)
        self._looking = self._seen = self._talk_peak = None
