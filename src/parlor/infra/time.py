"""The two times: one for measuring, which never jumps, and one for dates."""

import time

DAY = 24 * 60 * 60 * 1_000


def now() -> int:
    """Milliseconds on a clock that means something only within this run."""
    return time.monotonic_ns() // 1_000_000


def date() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000
