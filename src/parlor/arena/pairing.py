"""Who plays whom next, and with which colour."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

LONGEST_RUN = 3
_NEIGHBOURS = 6


@dataclass(frozen=True)
class Idle:
    player: str
    rank: int
    since: int
    last_opponent: str | None = None
    run: int = 0
    """Games in a row as White or, below zero, as Black."""
    avoids: Collection[str] = ()
    restless: bool = False
    """They have waited so long that a rematch, or the same colour again, is better than no game."""


def pair(idle: Sequence[Idle], active: int) -> list[tuple[Idle, Idle]]:
    """White and Black. ``active`` also counts those who are in a game."""
    ranked = sorted(idle, key=lambda one: one.rank)
    tries = [ranked]
    if len(ranked) % 2:
        newest = max(ranked, key=lambda one: one.since)
        tries.insert(0, [one for one in ranked if one is not newest])
    pairs = max((_down_the_standings(players, active) for players in tries), key=len)
    return [(one, two) if one.run < two.run else (two, one) for one, two in pairs]


def _may_meet(one: Idle, two: Idle, active: int) -> bool:
    again = active > 2 and (one.last_opponent == two.player or two.last_opponent == one.player)
    # Whoever has the shorter run is given the colour again.
    too_long = one.run * two.run > 0 and min(abs(one.run), abs(two.run)) >= LONGEST_RUN
    unfair = (again or too_long) and not (one.restless and two.restless)
    return not (unfair or one.player in two.avoids or two.player in one.avoids)


def _down_the_standings(players: list[Idle], active: int) -> list[tuple[Idle, Idle]]:
    waiting, pairs, left = players[::-1], list[tuple[Idle, Idle]](), list[Idle]()
    while waiting:
        one = waiting.pop()
        fitting = (two for two in reversed(waiting) if _may_meet(one, two, active))
        near = [two for two, _ in zip(fitting, range(_NEIGHBOURS), strict=False)]
        # Two who are due different colours are worth a few places.
        if two := min(near, key=lambda two: two.rank + 2 * (one.run * two.run > 0), default=None):
            waiting.remove(two)
            pairs.append((one, two))
        else:
            left.append(one)
    for one, two in zip(left[::2], left[1::2], strict=False):
        _split_a_pair(pairs, one, two, active)
    return pairs


def _split_a_pair(pairs: list[tuple[Idle, Idle]], one: Idle, two: Idle, active: int) -> None:
    """So that two who cannot meet each other both get a game."""
    for place in reversed(range(len(pairs))):
        for first, second in (pairs[place], pairs[place][::-1]):
            if _may_meet(first, one, active) and _may_meet(second, two, active):
                pairs[place : place + 1] = [(first, one), (second, two)]
                return
