"""The local recogniser. It keeps nothing between utterances, so any worker can take any of them."""

from functools import cache
from pathlib import Path

import chess
import numpy as np
import soxr

from parlor.hearing.guesses import guesses
from parlor.hearing.judge import judge
from parlor.hearing.model import Encoder, Head
from parlor.hearing.verdict import Verdict
from parlor.language.intent import Situation
from parlor.language.words import Words

_NO_DOUBT = 0.97
_SPEEDS = (0.93, 1.07)


@cache
def _models(encoder: Path) -> tuple[Encoder, Head]:
    return Encoder(encoder), Head()


def guess(encoder: Path, audio: bytes) -> dict[Words, float]:
    encode, head = _models(encoder)
    return guesses(head(encode(audio)), head.words)


def guess_carefully(
    encoder: Path, audio: bytes, situation: Situation
) -> tuple[dict[Words, float], Verdict]:
    """In doubt, it listens again a little slower and a little faster: the mistakes then seldom agree."""
    first = guess(encoder, audio)
    verdict = judge(first, situation)
    if verdict.belief >= _NO_DOUBT or verdict.unfinished:
        return first, verdict
    samples = np.frombuffer(audio, "<i2")
    tries = [
        first,
        *(guess(encoder, soxr.resample(samples, speed, 1).tobytes()) for speed in _SPEEDS),
    ]
    mean = {
        words: sum(one.get(words, 0) for one in tries) / len(tries)
        for one in tries
        for words in one
    }
    return mean, judge(mean, situation)


def recognise(encoder: Path, audio: bytes, situation: Situation) -> Verdict:
    return guess_carefully(encoder, audio, situation)[1]


def transcribe(encoder: Path, audio: bytes) -> Words:
    """The likeliest words alone, for a caption."""
    found = guess(encoder, audio)
    return max(found, key=found.__getitem__)


def warm_up(encoder: Path) -> None:
    """Load the models and compile the grammar, so that the first move is as quick as the rest."""
    guess(encoder, b"")
    situation = Situation(chess.STARTING_FEN, ("e2e4",))
    judge({("knight", "no", "e", "four"): 1.0, ("*", "knight"): 1.0}, situation)
