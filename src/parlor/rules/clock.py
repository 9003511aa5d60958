"""One player's clock, which gives back the time that the network and the recogniser took."""

from dataclasses import dataclass
from typing import Self

from parlor.rules.terms import Millis, TimeControl

MAX_FLAG_GRACE: Millis = 2_000


def _quota_gain(control: TimeControl) -> Millis:
    # The same allowance as lichess gives: more in a slower game, and never over a second a move.
    return min(1_000, 4 * (control.base_s + 40 * control.increment_s) + 150)


@dataclass(frozen=True, slots=True)
class Clock:
    left: Millis
    quota: Millis
    """How much lag can still be given back. It bounds what faking a slow line could gain."""

    @classmethod
    def start(cls, control: TimeControl) -> Self:
        return cls((control.base_s or control.increment_s) * 1_000, 3 * _quota_gain(control))

    @property
    def allowance(self) -> Millis:
        """How long a turn may last, since a move made in time can still be on its way."""
        return self.left + min(self.quota, MAX_FLAG_GRACE)

    def run(self, elapsed: Millis) -> "Clock":
        return Clock(max(0, self.left - elapsed), self.quota)

    def press(self, control: TimeControl, elapsed: Millis, lag: Millis) -> "Clock | None":
        """The clock after a move, or ``None`` if the move came too late."""
        refund = max(0, min(lag, self.quota, elapsed))
        left = self.left - (elapsed - refund)
        if left <= 0:
            return None
        gain = _quota_gain(control)
        return Clock(left + control.increment_s * 1_000, min(self.quota - refund + gain, 7 * gain))
