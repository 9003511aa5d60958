"""Everybody in one arena, and how they stand. It is nothing but the entrants and their games, added up."""

from dataclasses import dataclass, field

from parlor.arena.scoring import Outcome, Sheet
from parlor.protocol.arena import Standing
from parlor.rules.terms import COLORS, Color, other


@dataclass(eq=False)
class Entrant:
    player: str
    name: str
    rating: int
    withdrawn: bool = False
    sheet: Sheet = field(default_factory=Sheet)
    game: str | None = None
    last_opponent: str | None = None
    run: int = 0
    """Games in a row as White or, below zero, as Black."""
    rank: int = 0

    def standing(self) -> Standing:
        sheet = self.sheet
        return Standing(
            rank=self.rank,
            name=self.name,
            points=sum(sheet.points),
            sheet=sheet.points[:],
            wins=sheet.results.count("win"),
            draws=sheet.results.count("draw"),
            losses=sheet.results.count("loss"),
            on_fire=sheet.on_fire,
            performance=sheet.performance,
            withdrawn=self.withdrawn,
        )


class Field:
    def __init__(self) -> None:
        self.entrants: dict[str, Entrant] = {}
        self.live: dict[str, dict[Color, Entrant]] = {}
        self.games = 0

    def ranked(self) -> list[Entrant]:
        """By points, then performance, then rating. Somebody who withdrew without playing is left out."""
        staying = (one for one in self.entrants.values() if one.last_opponent or not one.withdrawn)
        order = sorted(
            staying,
            key=lambda e: (-sum(e.sheet.points), -(e.sheet.performance or 0), -e.rating, e.player),
        )
        for rank, entrant in enumerate(order, 1):
            entrant.rank = rank
        return order

    def begin(self, game: str, white: str, black: str) -> None:
        self.games += 1
        sides = self.live[game] = {"white": self.entrants[white], "black": self.entrants[black]}
        for color, sign in zip(COLORS, (1, -1), strict=True):
            entrant = sides[color]
            entrant.game, entrant.last_opponent = game, sides[other(color)].player
            entrant.run = sign * (max(0, sign * entrant.run) + 1)

    def finish(self, game: str, outcome: Outcome) -> dict[Color, Entrant]:
        sides = self.live.pop(game)
        for color, entrant in sides.items():
            entrant.game = None
            if outcome.counts:
                entrant.sheet.add(outcome, color, sides[other(color)].rating)
        return sides
