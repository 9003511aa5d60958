"""Players as others see them."""

import unicodedata
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from parlor.protocol.message import Message
from parlor.rules.ratings import Rating
from parlor.rules.terms import Mode

MAX_NAME = 24


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise ValueError(f"A name has 1 to {MAX_NAME} characters.")
    # Persian spelling and emoji need the two joiners; other unseen characters only disguise.
    seen = name.replace("\u200c", "").replace("\u200d", "")
    if not (seen.strip() and seen.isprintable()):
        raise ValueError("A name cannot hold invisible or control characters.")
    return name


Short = Annotated[str, Field(max_length=256)]
Name = Annotated[Short, AfterValidator(tidy_name)]


class ShownRating(Message):
    value: int
    provisional: bool

    @classmethod
    def of(cls, rating: Rating) -> Self:
        return cls(value=round(rating.value), provisional=rating.provisional)


class Player(Message):
    name: str
    computer: bool = False
    member: bool = False


class Record(Message):
    rating: ShownRating
    wins: int
    draws: int
    losses: int


class RatingOnDay(Message):
    day: int
    """Days since 1970. One point a day, so that the chart gives no single game away."""
    value: int


class ModeProfile(Record):
    mode: Mode
    history: list[RatingOnDay]


class Profile(Message):
    name: str
    joined_at: int
    modes: list[ModeProfile]


class Leader(Record):
    name: str
