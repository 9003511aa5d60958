"""Who plays whom, out of those waiting in the pools. Pure."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from operator import attrgetter

from parlor.rules.terms import Millis


@dataclass(frozen=True, slots=True, eq=False)
class Waiter:
    player: str
    rating: float
    since: Millis
    pools: tuple[str, ...]
    avoids: Collection[str] = ()


def window(waited: Millis) -> int:
    """How far from their own rating a waiter's opponent may be."""
    return min(400, 50 + 50 * (waited // 10_000))


class _Ladder:
    """One pool's waiters in order of rating, linked so that taking one out costs nothing."""

    def __init__(self, waiters: list[Waiter]) -> None:
        ranked = sorted(waiters, key=attrgetter("rating"))
        self._below: dict[Waiter, Waiter | None] = dict(zip(ranked, [None, *ranked], strict=False))
        self._above: dict[Waiter, Waiter | None] = dict(
            zip(ranked, [*ranked[1:], None], strict=True)
        )

    def neighbours(self, waiter: Waiter) -> Iterable[Waiter]:
        """The nearest on each side whom ``waiter`` is willing to play."""
        for step in (self._below, self._above):
            near = step[waiter]
            while near and (near.player in waiter.avoids or waiter.player in near.avoids):
                near = step[near]
            if near:
                yield near

    def remove(self, waiter: Waiter) -> None:
        below, above = self._below[waiter], self._above[waiter]
        if below:
            self._above[below] = above
        if above:
            self._below[above] = below


def pair(waiters: Iterable[Waiter], now: Millis) -> list[tuple[Waiter, Waiter, str]]:
    """The longest waiter gets the closest rating, and so on down. Each player may appear once."""
    queue = sorted(waiters, key=attrgetter("since"))
    members: defaultdict[str, list[Waiter]] = defaultdict(list)
    for waiter in queue:
        for pool in waiter.pools:
            members[pool].append(waiter)
    ladders = {pool: _Ladder(in_pool) for pool, in_pool in members.items()}
    pairs, paired = [], set[Waiter]()
    for waiter in queue:
        if waiter in paired:
            continue
        best, smallest = None, window(now - waiter.since) + 1e-9
        for pool in waiter.pools:
            for near in ladders[pool].neighbours(waiter):
                if (gap := abs(near.rating - waiter.rating)) < smallest:
                    best, smallest = (waiter, near, pool), gap
        if best:
            pairs.append(best)
            for leaving in best[:2]:
                paired.add(leaving)
                for pool in leaving.pools:
                    ladders[pool].remove(leaving)
    return pairs
