"""What two players agree on before a game."""

from dataclasses import dataclass
from typing import Final, Literal

Millis = int
Color = Literal["white", "black"]
Mode = Literal["easy", "blindfold", "board"]
Origin = Literal["friend", "computer", "pool", "advert", "table", "real_board", "arena", "lichess"]
Veil = Literal["none", "discs", "one_side", "empty", "all"]
"""How much of the board a player does without."""

COLORS: Final[tuple[Color, Color]] = ("white", "black")


def other(color: Color) -> Color:
    return "black" if color == "white" else "white"


@dataclass(frozen=True, slots=True)
class TimeControl:
    base_s: int
    increment_s: int

    def berserked(self) -> "TimeControl":
        """No increment, and half the time unless the increment was most of it."""
        base = self.base_s or self.increment_s
        return TimeControl(base if self.base_s < 40 * self.increment_s else max(1, base // 2), 0)


@dataclass(frozen=True, slots=True)
class Terms:
    mode: Mode
    time_control: TimeControl | None
    strikes: bool = True
    rated: bool = False
    origin: Origin = "friend"
    watchable: bool = False
    hints: bool = False
    arena: str | None = None
    first_move_s: int | None = None
    """If given, each side has this long for its first move, and that costs its clock nothing."""
    berserk: bool = False
    lichess: str | None = None
    """The game's id there, if this is only a copy of it."""

    polling: tuple[Color, ...] = ()
    """The sides played from a gamchess client, which knows of no takeback or rematch."""
    unlisted: bool = False
    """In a room or an arena that is reached only by its link, so only those who have that can find it."""

    @property
    def is_training(self) -> bool:
        """Nothing is at stake, so a player may see more than the mode would show."""
        return not (self.rated or self.arena)

    @property
    def counts_strikes(self) -> bool:
        return self.strikes and self.mode != "board"
