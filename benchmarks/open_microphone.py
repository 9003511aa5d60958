"""An hour of talk that is not chess, into a live microphone, while the position keeps changing.

The talk is synthetic: two voices that the head never heard read Debian's fortune files, on topics
that it was not trained on. Recordings that are named as arguments are heard first.
"""

import random
import re
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import soxr
import typer

from benchmarks.cases import hold_to
from parlor.hearing import recogniser
from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.listener import Listener
from parlor.hearing.offline import answers, read_audio
from parlor.hearing.utterance import RATE
from parlor.infra.settings import Settings
from parlor.language import announce
from parlor.language.intent import Illegal, Situation
from training.clips import CACHE
from training.piper_voice import piper_voice
from training.positions import positions

_TOPICS = ("science", "law", "politics", "humorists", "men-women", "pets", "medicine", "art")
_VOICES = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en/en_US/john/medium/en_US-john-medium",
)
_HOUR = 3_600 * RATE
_NEW_POSITION_EVERY = 15 * RATE * 2


def sentences(rng: random.Random) -> list[str]:
    text = " ".join(
        (Path("/usr/share/games/fortunes") / topic).read_text("latin-1") for topic in _TOPICS
    )
    found = sorted(
        {" ".join(s.split()) for s in re.findall(r"[A-Z][A-Za-z0-9,'\s]{2,140}[.?!]", text)}
    )
    return rng.sample(found, len(found))


def an_hour_of_talk() -> bytes:
    path = CACHE / "an-hour-of-talk.pcm"
    if not path.exists():
        rng, voices, parts, length = (
            random.Random(0),
            [piper_voice(name) for name in _VOICES],
            [],
            0,
        )
        for sentence in sentences(rng):
            voice = rng.choice(voices)
            sound = np.concatenate([part.audio_float_array for part in voice.synthesize(sentence)])
            speech = soxr.resample(
                sound, voice.config.sample_rate * rng.uniform(0.9, 1.1), RATE
            ) * rng.uniform(4_000, 14_000)
            parts += [speech, np.zeros(int(rng.choice([0.1, 0.2, 0.4, 1]) * RATE), np.float32)]
            if (length := length + len(parts[-2]) + len(parts[-1])) >= _HOUR:
                break
        room = np.random.default_rng(0).standard_normal(length, np.float32) * 25
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((np.concatenate(parts) + room).astype("<i2").tobytes())
    return path.read_bytes()


def main(recordings: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    talk = b"".join(map(read_audio, recordings or [])) + an_hour_of_talk()
    recognise, boards = (
        partial(recogniser.recognise, ENCODER.obtain(Settings())),
        positions(random.Random(0)),
    )
    reactions, listener = Counter[str](), Listener(Situation())
    for start in range(0, len(talk), _NEW_POSITION_EVERY):
        # Each new position starts the listening afresh, in the middle of a word if need be.
        listener.drop()
        listener.situation = Situation(next(boards).fen())
        for answer in answers(talk[start : start + _NEW_POSITION_EVERY], listener, recognise):
            intent = answer.verdict.intent
            reactions[
                "Strike" if isinstance(intent, Illegal) and intent.strike else type(intent).__name__
            ] += 1
            seconds = (start / 32 + answer.decided_ms) / 1_000
            print(f"{seconds:7.1f} s  {announce.caption(answer.verdict.words)!r}: {intent}")
    print(f"{len(talk) / RATE / 120:.0f} minutes of talk")
    acted = reactions["Play"] + reactions["Order"] + reactions["Strike"]
    hold_to(
        {
            "moves, commands and strikes": (acted, 0),
            "questions and refusals": (reactions.total() - acted, 5),
        }
    )


if __name__ == "__main__":
    typer.run(main)
