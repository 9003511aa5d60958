"""A thousand viewers of one TV channel, who then vanish without a word. lichess is a stand-in."""

import asyncio
import tempfile
import time
from contextlib import AsyncExitStack
from itertools import cycle
from pathlib import Path
from typing import Any

import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks.cases import hold_to
from benchmarks.club_at_work import guests, open_socket, serving
from parlor.lichess.tv import LINGER_S
from tests.support.lichess import Lichess

VIEWERS = 1_000
_SOCKETS_EACH = 20
_FEED = "GET /api/tv/best/feed"
_MOVE = {"fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", "lm": "e2e4"}


async def see_the_move(socket: ClientConnection) -> None:
    async for text in socket:
        if '"e2e4"' in text:
            return
        if '"ping"' in text:
            await socket.send('{"type": "pong"}')
    raise ConnectionError("A viewer was dropped.")


async def measure(url: str, lichess: Any) -> dict[str, tuple[float, float]]:
    async with AsyncExitStack() as stack:
        company = cycle(await guests(url, VIEWERS // _SOCKETS_EACH, stack))
        sockets = [await open_socket(next(company), "/ws/tv/best", stack) for _ in range(VIEWERS)]
        seeing = asyncio.gather(*map(see_the_move, sockets))
        await asyncio.sleep(1)
        began = time.monotonic()
        lichess.tv["best"].append({"t": "fen", "d": _MOVE})
        await seeing
        print(f"The last viewer had the move after {1_000 * (time.monotonic() - began):.0f} ms.")
        for socket in sockets:
            socket.transport.abort()
        await asyncio.sleep(LINGER_S + 2)
    return {
        "streams opened": (sum(line == _FEED for line, _ in lichess.requests), 1),
        "streams left": (lichess.open[_FEED], 0),
    }


def main() -> None:
    with (
        Lichess().running() as lichess,
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), lichess_url=lichess.url) as (url, _),
    ):
        hold_to(uvloop.run(measure(url, lichess)))


if __name__ == "__main__":
    main()
