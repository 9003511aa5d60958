"""A player's own games."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.protocol.game import PlayedMove
from parlor.protocol.message import Message
from parlor.rules.terms import Color, Mode, Terms

Score = Literal["1-0", "0-1", "1/2-1/2", "*"]
Moment = Annotated[int, Field(ge=-(10**15), le=10**15)]


class Search(Message):
    mode: Mode | Literal["imported"] | None = None
    result: Literal["won", "drawn", "lost"] | None = None
    opponent: Annotated[str, Field(max_length=100)] = ""
    """Any part of the name."""
    since: Moment = -(10**15)
    until: Moment = 10**15
    after: Annotated[str, Field(pattern=r"^(-?\d{1,15}\.[\w-]{1,40})?$")] = ""
    """The ``next`` of the page before."""


class GameSummary(Message):
    id: str
    you: Color | None
    """Unknown for an imported game that does not have your name."""
    white: str
    black: str
    terms: Terms | None
    """Missing for an imported game."""
    played_at: int
    score: Score
    live: bool
    uploaded: bool
    """By a gamchess client, and not imported from a file."""


class GamePage(Message):
    games: list[GameSummary]
    next: str | None


class ArchivedGame(Message):
    id: str
    you: Color | None
    tags: dict[str, str]
    start: str
    """The first position, as FEN."""
    moves: list[PlayedMove]


class ImportProgress(Message):
    """One line of an import's answer. The counts are running totals."""

    share: float
    imported: int
    already_there: int
    unreadable: int
    notes: list[str]
    """What was wrong with a game since the line before."""
    done: bool = False
