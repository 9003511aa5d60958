"""The three times: one for games, one for limits and leases, and one for dates."""

import asyncio
import math
import time
from collections.abc import Callable

DAY = 24 * 60 * 60 * 1_000
_TICK_S = 0.2
_STALLED_AFTER = 500

_lost, _horizon = 0, math.inf


def steady() -> int:
    """Milliseconds on a clock that never jumps, and means something only within this run."""
    return time.monotonic_ns() // 1_000_000


def now() -> int:
    """Like `steady`, but it stands still while the server is frozen or stalled, so that no player pays."""
    moment = time.monotonic_ns() // 1_000_000
    return (moment if moment < _horizon else int(_horizon)) - _lost


def lost() -> int:
    """The milliseconds that `now` has left out so far."""
    return _lost + int(max(0, steady() - _horizon))


def date() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


async def keep_time(on_stall: Callable[[int], None]) -> None:
    """``on_stall`` is given the milliseconds that `now` has left out."""
    global _lost, _horizon
    try:
        while True:
            moment = steady()
            stalled = int(max(0, moment - _horizon))
            _lost, _horizon = _lost + stalled, moment + _STALLED_AFTER
            if stalled:
                on_stall(stalled)
            await asyncio.sleep(_TICK_S)
    finally:
        _horizon = math.inf
