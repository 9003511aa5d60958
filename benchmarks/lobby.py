"""What open pages cost the one node of a cluster that holds the lobby, while their players do nothing."""

import asyncio
from contextlib import AsyncExitStack

import psutil
import uvloop
from websockets.asyncio.client import connect

from benchmarks.club_at_work import Player, Tally
from benchmarks.load import browser, new_guest, parlor

_PAGES = 3_000
_SECONDS = 20


async def measure(urls: list[str], nodes: list[psutil.Process]) -> None:
    """All come in by the other node, as nearly all would in a large cluster."""
    async with AsyncExitStack() as stack, browser() as http:
        await http.get(f"{urls[0]}/api/adverts")
        empty = nodes[0].memory_info().rss
        for _ in range(_PAGES):
            cookie = {"cookie": await new_guest(http, urls[1])}
            url = f"{urls[1].replace('http', 'ws')}/ws/lobby"
            page = await stack.enter_async_context(
                connect(url, additional_headers=cookie, ping_interval=None)
            )
            stack.callback(asyncio.create_task(Player(page, "", Tally()).read()).cancel)
        await asyncio.sleep(10)
        before = sum(nodes[0].cpu_times()[:2])
        await asyncio.sleep(_SECONDS)
        share = (sum(nodes[0].cpu_times()[:2]) - before) / _SECONDS
        kib = (nodes[0].memory_info().rss - empty) / 1_024 / _PAGES
        print(f"{_PAGES:,} open pages take {share:.1%} of the lobby's core, and {kib:.0f} KiB each")


if __name__ == "__main__":
    with parlor(cluster=True) as (addresses, processes):
        uvloop.run(measure(addresses, processes["Parlor"]))
