"""Players as others see them."""

from typing import Self

from parlor.protocol.message import Message
from parlor.rules.ratings import Rating
from parlor.rules.terms import Mode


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
