"""What a command may say besides its name: which table, how many minutes, whose pieces."""

from dataclasses import dataclass
from typing import Literal, TypeVar

import chess

from parlor.language.moves import Description, describe
from parlor.language.notation import Slots
from parlor.language.words import FILES, NTH, NUMBERS, PIECES, RANKS
from parlor.rules.terms import Color, Mode

Value = TypeVar("Value")
Owner = Color | Literal["mine", "theirs"]
Drill = Literal["colours", "routes", "follow", "mate"]

_A_FEW = 3
_OWNERS: dict[str, Owner] = {"my": "mine", "white": "white", "black": "black"}
_COLORS: dict[str, Color] = {"white": "white", "black": "black"}
_MODES: dict[str, Mode] = {"easy": "easy", "blindfold": "blindfold", "board": "board"}
_RIVALS: dict[str, Literal["computer", "lichess"]] = {"computer": "computer", "lichess": "lichess"}
_DRILLS: dict[str, Drill] = {
    "colours": "colours",
    "routes": "routes",
    "follow": "follow",
    "mate": "mate",
}


@dataclass(frozen=True)
class Details:
    """Anything that was not said is ``None``."""

    number: int | None = None
    color: Color | None = None
    mode: Mode | None = None
    minutes: int | None = None
    """Zero, with no increment, asks for no clock."""
    increment: int | None = None
    rated: bool | None = None
    rival: Literal["computer", "lichess"] | None = None
    level: int | None = None
    drill: Drill | None = None

    owner: Owner | None = None
    piece: chess.PieceType | None = None
    file: int | None = None
    rank: int | None = None
    squares: tuple[chess.Square, ...] = ()
    light: bool | None = None
    move: Description | None = None


def details(slots: Slots) -> Details:
    def value(slot: str, meanings: dict[str, Value]) -> Value | None:
        return meanings.get(slots[slot][0]) if slot in slots else None

    if "premove" in slots:
        return Details(move=describe(slots))
    number = _A_FEW if "few" in slots else value("number", NUMBERS)
    if number and "units" in slots:
        number += RANKS[slots["units"][0]] + 1
    places = [word for word in slots.get("squares", ()) if word in FILES or word in RANKS]
    return Details(
        number=number,
        color=value("color", _COLORS),
        mode=value("mode", _MODES),
        minutes=0 if "untimed" in slots else value("minutes", NUMBERS),
        increment=value("increment", NUMBERS),
        rated=slots["rated"] == ("rated",) if "rated" in slots else None,
        rival="computer" if "level" in slots and "rival" not in slots else value("rival", _RIVALS),
        level=value("level", NUMBERS),
        drill=value("which_drill", _DRILLS),
        owner=value("owner", _OWNERS) or ("theirs" if "owner" in slots else None),
        piece=value("piece", PIECES | {"queen's": chess.QUEEN}),
        file=value("at_file", FILES),
        rank=value("at_rank", RANKS | NTH),
        squares=tuple(
            chess.square(FILES[file], RANKS[rank])
            for file, rank in zip(places[::2], places[1::2], strict=True)
        ),
        light=slots["shade"][0] in ("light", "white") if "shade" in slots else None,
    )
