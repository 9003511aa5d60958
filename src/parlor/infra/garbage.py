"""When Python looks for cycles. Each look stops every game, for as long as it takes to walk them all."""

import asyncio
import gc
import sys

_LOOK_EVERY_S = 5
_GROWTH = 1.1


async def keep_collecting() -> None:
    """A closed socket leaves old cycles, so all is walked each time that memory has grown by a tenth."""
    gc.freeze()
    gc.set_threshold(10_000, 2, 2**30)
    after_the_last = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_EVERY_S)
        if sys.getallocatedblocks() > _GROWTH * after_the_last:
            gc.collect()
            after_the_last = sys.getallocatedblocks()
