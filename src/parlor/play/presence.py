"""Who is at the table, and when somebody who has left it forfeits."""

from parlor.rules.terms import Color, Millis, other


class Presence:
    def __init__(self, grace: dict[Color, Millis]) -> None:
        """``grace`` has the sides that are people."""
        self._grace = grace
        self._tabs: dict[Color, list[object]] = {color: [] for color in grace}
        self._left_at: dict[Color, Millis] = {}

    @property
    def everyone(self) -> bool:
        return all(self._tabs.values())

    @property
    def anyone(self) -> bool:
        return any(self._tabs.values())

    def is_away(self, color: Color) -> bool:
        return self._tabs.get(color) == []

    def is_newest(self, color: Color, tab: object) -> bool:
        """Only a player's newest tab listens, or one illegal move would be two strikes."""
        return self._tabs[color][-1:] == [tab]

    def arrive(self, color: Color, tab: object, now: Millis) -> None:
        self._tabs[color].append(tab)
        self._left_at.pop(color, None)
        # After a restart nobody has left, so the countdown begins only when somebody is waiting.
        if self.is_away(other(color)):
            self._left_at.setdefault(other(color), now)

    def leave(self, color: Color, tab: object, now: Millis) -> None:
        self._tabs[color].remove(tab)
        if self.is_away(color):
            self._left_at[color] = now

    def begin_again(self, now: Millis) -> None:
        """Time away before the start does not count."""
        self._left_at = {color: now for color in self._tabs if self.is_away(color)}

    def forfeit_at(self, color: Color) -> Millis | None:
        return self._left_at[color] + self._grace[color] if color in self._left_at else None
