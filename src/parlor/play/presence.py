"""Who is at the table, and when somebody who has left it forfeits."""

from parlor.rules.terms import Color, Millis, other

_TIME_TO_FIND_THE_WAY_BACK: Millis = 15_000
"""However short the grace, when it was the club that failed. A page takes 8 s to notice a frozen server."""
_TOGETHER: Millis = 5_000


class Presence:
    def __init__(self, grace: dict[Color, Millis]) -> None:
        """``grace`` has the sides that are people."""
        self._grace = grace
        self._tabs: dict[Color, list[object]] = {color: [] for color in grace}
        self._left_at: dict[Color, Millis] = {}
        self._dropped: set[Color] = set()
        self._excused_until: Millis = 0

    @property
    def everyone(self) -> bool:
        return all(self._tabs.values())

    @property
    def anyone(self) -> bool:
        return any(self._tabs.values())

    @property
    def dropped_together(self) -> Millis | None:
        """When, if both lines went dead at about one time. Most likely it is the club's own that has."""
        times = [self._left_at[color] for color in self._dropped if color in self._left_at]
        return min(times) if len(times) == 2 and abs(times[0] - times[1]) <= _TOGETHER else None

    def is_away(self, color: Color) -> bool:
        return self._tabs.get(color) == []

    def is_newest(self, color: Color, tab: object) -> bool:
        """Only a player's newest tab listens, or one illegal move would be two strikes."""
        return self._tabs[color][-1:] == [tab]

    def arrive(self, color: Color, tab: object, now: Millis) -> None:
        self._tabs[color].append(tab)
        self._left_at.pop(color, None)
        self._dropped.discard(color)
        # After a restart nobody has left, so the countdown begins only when somebody is waiting.
        if self.is_away(other(color)):
            self._left_at.setdefault(other(color), now)

    def leave(self, color: Color, tab: object, now: Millis, *, dropped: bool = False) -> None:
        """``dropped`` if the line went dead, with no farewell."""
        self._tabs[color].remove(tab)
        if self.is_away(color):
            self._left_at[color] = now
            self._dropped |= {color} if dropped else set()

    def begin_again(self, now: Millis) -> None:
        """Time away before the start does not count."""
        self._left_at = {color: now for color in self._tabs if self.is_away(color)}

    def excuse(self, now: Millis) -> None:
        """Whoever is away is so by the club's fault."""
        self._excused_until, self._dropped = now + _TIME_TO_FIND_THE_WAY_BACK, set()
        if not self.anyone:
            self._left_at = {}

    def forfeit_at(self, color: Color) -> Millis | None:
        if color not in self._left_at:
            return None
        return max(self._left_at[color] + self._grace[color], self._excused_until)
