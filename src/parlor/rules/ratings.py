"""Glicko-1, as in Mark Glickman's "The Glicko system"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from parlor.rules.events import Ended
from parlor.rules.game import Game

_Q = math.log(10) / 400
_NEWCOMER_DEVIATION = 350.0
_PROVISIONAL_DEVIATION = 110
_IDLE_GROWTH_A_DAY = 4.83
"""Takes a deviation from 60 to 110 in a year, as on lichess."""


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = 1200.0
    deviation: float = _NEWCOMER_DEVIATION

    @property
    def provisional(self) -> bool:
        return self.deviation >= _PROVISIONAL_DEVIATION

    def after_idling(self, days: float) -> "Rating":
        grown = math.sqrt(self.deviation**2 + _IDLE_GROWTH_A_DAY**2 * max(0, days))
        return Rating(self.value, min(_NEWCOMER_DEVIATION, grown))

    def after(self, results: Sequence[tuple["Rating", float]]) -> "Rating":
        """One rating period, given each opponent and the score against them."""
        precision, surprise = 1 / self.deviation**2, 0.0
        for opponent, score in results:
            weight = 1 / math.sqrt(1 + 3 * (_Q * opponent.deviation / math.pi) ** 2)
            expected = 1 / (1 + 10 ** (-weight * (self.value - opponent.value) / 400))
            precision += (_Q * weight) ** 2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        return Rating(self.value + _Q / precision * surprise, 1 / math.sqrt(precision))


def counts(game: Game, end: Ended) -> bool:
    """Whether this ending changes the ratings. One before any move never does."""
    return game.terms.rated and end.ending != "aborted" and game.ply > 0
