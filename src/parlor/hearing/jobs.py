"""What a hearing process is asked to do. The model's libraries load there, and never in the server."""

from pathlib import Path

from parlor.hearing.verdict import Verdict
from parlor.language.intent import Situation
from parlor.language.words import Words


def warm_up(encoder: Path) -> None:
    from parlor.hearing import recogniser

    recogniser.warm_up(encoder)


def recognise(encoder: Path, audio: bytes, situation: Situation) -> Verdict:
    from parlor.hearing import recogniser

    return recogniser.recognise(encoder, audio, situation)


def transcribe(encoder: Path, audio: bytes) -> Words:
    from parlor.hearing import recogniser

    return recogniser.transcribe(encoder, audio)
