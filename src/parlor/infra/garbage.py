"""When Python looks for cycles. A look stops every game: for a second, if there are 4,000."""

import asyncio
import gc
import sys
from collections.abc import Callable

_WEIGH_EVERY_S = 2
_BLOCKS_A_SOCKET = 500
"""With its half of a game."""
_SLACK = 1.2


async def keep_collecting(sockets: Callable[[], int]) -> None:
    """Play makes no cycles, and a socket that closes takes its own apart.

    So it looks only when there is more memory in use than the open sockets, or the last look, account for.
    """
    gc.freeze()
    gc.disable()
    at_the_start = after_the_last = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_WEIGH_EVERY_S)
        after_the_last = min(after_the_last, blocks := sys.getallocatedblocks())
        if blocks > _SLACK * max(after_the_last, at_the_start + _BLOCKS_A_SOCKET * sockets()):
            gc.collect()
            after_the_last = sys.getallocatedblocks()
