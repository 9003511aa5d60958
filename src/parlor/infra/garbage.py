"""When Python looks for cycles. Each look stops every game, for as long as it takes to walk what it looks at."""

import asyncio
import gc
import sys

_YOUNG_EVERY_S = 0.2
_YOUNG_A_WEIGHING = 50
_GROWTH = 1.3


async def keep_collecting() -> None:
    """By the clock, since Python's own count lets a busy server's timers pile up into one long pause.

    Walking everything takes a second for 4,000 games. So a socket that closes takes its cycles apart,
    and that walk waits until memory has grown by `_GROWTH`.
    """
    gc.freeze()
    gc.disable()
    least = sys.getallocatedblocks()
    while True:
        for _ in range(_YOUNG_A_WEIGHING):
            await asyncio.sleep(_YOUNG_EVERY_S)
            gc.collect(1)
        least = min(least, blocks := sys.getallocatedblocks())
        if blocks > _GROWTH * least:
            gc.collect()
            least = sys.getallocatedblocks()
