"""What each game is worth, by the rules of lichess's arenas."""

from dataclasses import dataclass, field
from typing import Literal

from parlor.rules.terms import Color

Result = Literal["win", "draw", "loss"]

_SHORT_DRAW, _LONG_DRAW, _BERSERK_WIN = 20, 60, 14
"""In plies."""
_WORTH: dict[Result, int] = {"win": 2, "draw": 1, "loss": 0}


@dataclass(frozen=True)
class Outcome:
    """How a game ended. This is stored."""

    winner: Color | None
    plies: int
    berserk: tuple[Color, ...] = ()
    counts: bool = True
    """Not if it was aborted, or ended after the arena had."""
    no_show: bool = False


@dataclass
class Sheet:
    points: list[int] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    _performances: list[int] = field(default_factory=list)

    @property
    def on_fire(self) -> bool:
        return self.results[-2:] == ["win", "win"]

    @property
    def performance(self) -> int | None:
        """The mean of the opponents' ratings, with 500 more for each win and 500 less for each loss."""
        return round(sum(self._performances) / len(self.results)) if self.results else None

    def add(self, outcome: Outcome, color: Color, opponents_rating: int) -> None:
        result: Result = (
            "draw" if outcome.winner is None else "win" if outcome.winner == color else "loss"
        )
        points = _WORTH[result] * (2 if self.on_fire else 1)
        drew_last = next((one for one in reversed(self.results) if one != "loss"), None) == "draw"
        if result == "draw" and outcome.plies < (_LONG_DRAW if drew_last else _SHORT_DRAW):
            points = 0
        points += result == "win" and color in outcome.berserk and outcome.plies >= _BERSERK_WIN
        self.points.append(points)
        self.results.append(result)
        self._performances.append(opponents_rating + 500 * (_WORTH[result] - 1))
