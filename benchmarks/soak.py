"""Whether memory stays flat while games keep starting and ending."""

import argparse
import asyncio
import statistics
import time
from itertools import count

import psutil
import uvloop

from benchmarks.cases import hold_to
from benchmarks.load import browser, line, move, parlor, table

_AT_ONCE = 100
_PLIES = 30
_SAMPLES = 30


async def megabytes(urls: list[str], servers: list[psutil.Process], minutes: float) -> list[float]:
    async def keep_playing(after_s: float) -> None:
        await asyncio.sleep(after_s)
        while time.monotonic() < until:
            async with table(http, urls) as players:
                for san in line(next(games), _PLIES):
                    await move(players, san)
                    await asyncio.sleep(0.7)
                for words in ("resign", "yes"):
                    await players[0].type(words)
                await asyncio.sleep(0.2)

    games, until, samples = count(), time.monotonic() + 60 * minutes, []
    async with browser() as http, asyncio.TaskGroup() as playing:
        for number in range(_AT_ONCE):
            playing.create_task(keep_playing(number / 5))
        for _ in range(_SAMPLES):
            await asyncio.sleep(60 * minutes / _SAMPLES)
            samples.append(sum(server.memory_info().rss for server in servers) / 2**20)
    print(f"{next(games):,} games. MB: {' '.join(f'{sample:.0f}' for sample in samples)}")
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--cluster", action="store_true")
    given = parser.parse_args()
    with parlor(cluster=given.cluster) as (urls, processes):
        samples = uvloop.run(megabytes(urls, processes["Parlor"], given.minutes))
    middle, last = statistics.mean(samples[10:20]), statistics.mean(samples[20:])
    hold_to({"Memory in the last third, against the middle third": (last / middle, 1.02)})


if __name__ == "__main__":
    main()
