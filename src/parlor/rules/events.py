"""Everything that can happen in a game. These are what is stored, so their fields are a format."""

from dataclasses import dataclass
from typing import Literal

from parlor.rules.clock import Clock
from parlor.rules.terms import Color, Veil

Input = Literal["voice", "typed", "pointer", "engine", "lichess"]
Offer = Literal["draw", "takeback", "rematch"]
Ending = Literal[
    "checkmate",
    "stalemate",
    "repetition",
    "fifty_moves",
    "insufficient_material",
    "timeout",
    "resignation",
    "agreement",
    "strikes",
    "disconnect",
    "no_show",
    "adjudicated",
    "aborted",
    "unfinished",
]


@dataclass(frozen=True, slots=True)
class Readied:
    color: Color
    type: Literal["readied"] = "readied"


@dataclass(frozen=True, slots=True)
class Moved:
    uci: str
    clock: Clock | None
    """The mover's clock once it was pressed."""
    input: Input
    words: str = ""
    type: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class Slipped:
    """The last move was a slip of the tongue, and its maker's clock ran on to ``clock``."""

    color: Color
    clock: Clock | None
    type: Literal["slipped"] = "slipped"


@dataclass(frozen=True, slots=True)
class Struck:
    color: Color
    type: Literal["struck"] = "struck"


@dataclass(frozen=True, slots=True)
class Offered:
    color: Color
    offer: Offer
    type: Literal["offered"] = "offered"


@dataclass(frozen=True, slots=True)
class Declined:
    color: Color
    offer: Offer
    type: Literal["declined"] = "declined"


@dataclass(frozen=True, slots=True)
class TookBack:
    plies: int
    type: Literal["took_back"] = "took_back"


@dataclass(frozen=True, slots=True)
class Veiled:
    color: Color
    veil: Veil
    type: Literal["veiled"] = "veiled"


@dataclass(frozen=True, slots=True)
class Peeked:
    color: Color
    type: Literal["peeked"] = "peeked"


@dataclass(frozen=True, slots=True)
class Berserked:
    color: Color
    type: Literal["berserked"] = "berserked"


@dataclass(frozen=True, slots=True)
class ClocksSet:
    """By whoever really keeps them."""

    white: Clock
    black: Clock
    type: Literal["clocks_set"] = "clocks_set"


@dataclass(frozen=True, slots=True)
class Ended:
    winner: Color | None
    ending: Ending
    clock: Clock | None = None
    """Where the clock of the side to move stopped."""
    type: Literal["ended"] = "ended"


@dataclass(frozen=True, slots=True)
class Rematched:
    game: str
    type: Literal["rematched"] = "rematched"


Event = (
    Readied
    | Moved
    | Slipped
    | Struck
    | Offered
    | Declined
    | TookBack
    | Veiled
    | Peeked
    | Berserked
    | ClocksSet
    | Ended
    | Rematched
)
