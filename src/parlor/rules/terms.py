"""What two players agree on before a game."""

from dataclasses import dataclass
from typing import Final, Literal

Millis = int
Color = Literal["white", "black"]
Mode = Literal["easy", "blindfold", "board"]
Origin = Literal["friend", "computer", "pool", "advert", "table", "real_board"]
Veil = Literal["none", "discs", "one_side", "empty", "all"]
"""How much of the board a player does without."""

COLORS: Final[tuple[Color, Color]] = ("white", "black")


def other(color: Color) -> Color:
    return "black" if color == "white" else "white"


@dataclass(frozen=True, slots=True)
class TimeControl:
    base_s: int
    increment_s: int


@dataclass(frozen=True, slots=True)
class Terms:
    mode: Mode
    time_control: TimeControl | None
    strikes: bool = True
    rated: bool = False
    origin: Origin = "friend"
    watchable: bool = False

    @property
    def counts_strikes(self) -> bool:
        return self.strikes and self.mode != "board"
