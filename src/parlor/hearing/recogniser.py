"""The local recogniser. It keeps nothing between utterances, so any worker can take any of them."""

from functools import cache
from pathlib import Path

from parlor.hearing.guesses import guesses
from parlor.hearing.judge import judge
from parlor.hearing.model import Encoder, Head
from parlor.hearing.verdict import Verdict
from parlor.language.intent import Situation
from parlor.language.words import Words


@cache
def _models(encoder: Path) -> tuple[Encoder, Head]:
    return Encoder(encoder), Head()


def guess(encoder: Path, audio: bytes) -> dict[Words, float]:
    encode, head = _models(encoder)
    return guesses(head(encode(audio)), head.words)


def recognise(encoder: Path, audio: bytes, situation: Situation) -> Verdict:
    return judge(guess(encoder, audio), situation)


def transcribe(encoder: Path, audio: bytes) -> Words:
    """The likeliest words alone, for a caption."""
    found = guess(encoder, audio)
    return max(found, key=found.__getitem__)


def warm_up(encoder: Path) -> None:
    """Load the models and compile the grammar, so that the first move is as quick as the rest."""
    guess(encoder, b"")
    situation = Situation("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", ("e2e4",))
    judge({("knight", "no", "e", "four"): 1.0, ("*", "knight"): 1.0}, situation)
