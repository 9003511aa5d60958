"""What a player meant, and the state of play that their words are read in."""

from dataclasses import dataclass, field
from typing import Literal

from parlor.language.commands import Command, Topic
from parlor.language.details import Details

AT_THE_BOARD = (Topic.GAME, Topic.VOICE)


@dataclass(frozen=True)
class Situation:
    fen: str | None = None
    """The position to find a move in. Without one, only commands and replies mean anything."""
    options: tuple[str, ...] = ()
    """The moves that an open question offers."""
    yes_or_no: bool = False
    """Whether a question or an offer is waiting for a plain answer."""
    just_moved: str | None = None
    """The move that the player has made from ``fen``, while it may still be a slip of the tongue."""
    retracted: str | None = None
    """The move that the player has just taken back, which the next one may lean on."""
    topics: tuple[Topic, ...] = AT_THE_BOARD
    """The commands that count here. Where two share a wording, the earlier topic has it."""


@dataclass(frozen=True)
class Play:
    move: str
    type: Literal["play"] = "play"


@dataclass(frozen=True)
class Ask:
    """Several moves fit or, with one, it is too uncertain to play unasked."""

    moves: tuple[str, ...]
    type: Literal["ask"] = "ask"


@dataclass(frozen=True)
class Illegal:
    move: str
    """The move in plain words, to be read back."""
    strike: bool
    type: Literal["illegal"] = "illegal"


@dataclass(frozen=True)
class Order:
    command: Command
    details: Details = field(default_factory=Details)
    type: Literal["order"] = "order"


@dataclass(frozen=True)
class Reply:
    yes: bool
    type: Literal["reply"] = "reply"


@dataclass(frozen=True)
class Unclear:
    """Probably meant for the game, but not understood."""

    type: Literal["unclear"] = "unclear"


@dataclass(frozen=True)
class Ignore:
    """Not meant for the game."""

    type: Literal["ignore"] = "ignore"


@dataclass(frozen=True)
class Slip:
    """Take back the move just made, and do ``instead`` if anything else was said."""

    instead: Play | Ask | Illegal | Unclear | None = None
    type: Literal["slip"] = "slip"


Intent = Play | Ask | Illegal | Order | Reply | Slip | Unclear | Ignore


@dataclass(frozen=True)
class Meaning:
    intent: Intent
    unfinished: bool = False
    """More words could still turn this into something else, so a pause is not yet the end."""
