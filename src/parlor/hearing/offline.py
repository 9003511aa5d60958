"""The live pipeline without a server, for `parlor hear` and for measuring."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import numpy as np
import soundfile
import soxr

from parlor.hearing.listener import Decision, Listener, Look
from parlor.hearing.utterance import FRAME_BYTES, FRAME_MS, RATE
from parlor.hearing.verdict import Verdict
from parlor.language.intent import Ignore, Situation

MAX_CLIP_S = 600

Recognise = Callable[[bytes, Situation], Verdict]


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    decided_ms: int
    """How far into the audio the decision was made."""
    compute_ms: float
    """Real time from that frame's arrival, with any work still owed on earlier frames."""


def read_audio(path: Path) -> bytes:
    """Any file that libsndfile reads, as a live microphone would send it."""
    with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
        if file.frames > MAX_CLIP_S * file.samplerate:
            raise ValueError(f"{path}: a clip may last at most {MAX_CLIP_S} seconds")
        sound = file.read(dtype="float32", always_2d=True).mean(axis=1)
    sound = soxr.resample(sound, file.samplerate, RATE) if file.samplerate != RATE else sound
    return bytes((np.clip(sound, -1, 1) * 32_767).astype("<i2"))


def answers(audio: bytes, listener: Listener, recognise: Recognise) -> Iterator[Answer]:
    """Everything that a game would act on, if silence followed ``audio``."""
    owed_ms, number = 0.0, 0
    while (frame := audio[number * FRAME_BYTES : (number + 1) * FRAME_BYTES]) or listener.speaking:
        number, began = number + 1, perf_counter()
        step = listener.feed(frame.ljust(FRAME_BYTES, b"\0"))
        while isinstance(step, Look):
            step = listener.saw(step, recognise(step.audio, step.situation))
        owed_ms = max(0, owed_ms - FRAME_MS) + 1_000 * (perf_counter() - began)
        if isinstance(step, Decision) and not isinstance(step.verdict.intent, Ignore):
            yield Answer(step.verdict, number * FRAME_MS, owed_ms)


def first_answer(audio: bytes, situation: Situation, recognise: Recognise) -> Answer:
    nothing = Answer(Verdict(Ignore(), ()), len(audio) // FRAME_BYTES * FRAME_MS, 0)
    return next(answers(audio, Listener(situation), recognise), nothing)
