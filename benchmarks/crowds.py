"""A thousand spectators on one game, and five hundred players in one arena."""

import asyncio
import random
import tempfile
import time
from contextlib import AsyncExitStack
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import cast

import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks.cases import hold_to
from benchmarks.club_at_work import Player, Tally, guests, open_socket, seat_two, serving
from parlor.arena.arena import Arena, Page
from parlor.arena.field import Entrant, Field
from parlor.arena.scoring import Outcome
from parlor.arena.store import Record
from parlor.bots import beginner
from parlor.infra.connection import Connection
from parlor.infra.time import date
from parlor.protocol.arena import ArenaSettings
from parlor.protocol.lobby import Minutes

SPECTATORS, ENTRANTS, PLIES = 1_000, 500, 40
_SOCKETS_EACH = 20
_MOVE_EVERY_S = 0.35


async def watch(socket: ClientConnection, arrivals: list[float]) -> None:
    async for text in socket:
        if '"watched"' in text[:20]:
            arrivals.append(time.monotonic())
        elif '"ping"' in text:
            await socket.send('{"type": "pong"}')


async def timed_move(players: list[Player], ply: int, uci: str) -> tuple[float, float]:
    """When it was typed, and when the opponent had it."""
    began, opponent = time.monotonic(), players[1 - ply % 2]
    await players[ply % 2].type(uci)
    await asyncio.sleep(_MOVE_EVERY_S)
    return began, opponent.moves[ply][1]


async def spectators(url: str) -> dict[str, tuple[float, float]]:
    """The same game is played unwatched, and then watched."""
    moves, waits, arrivals = beginner.continuation([], PLIES, 3), [], list[float]()
    async with AsyncExitStack() as stack:
        for crowd in (0, SPECTATORS):
            players = await seat_two(url, stack, Tally())
            company = cycle(await guests(url, crowd // _SOCKETS_EACH, stack))
            for _ in range(crowd):
                socket = await open_socket(next(company), f"/ws/watch/{players[0].game}", stack)
                stack.callback(asyncio.create_task(watch(socket, arrivals)).cancel)
            await asyncio.sleep(3)
            times, overtaken, last = [], 0, []
            for ply, uci in enumerate(moves):
                arrivals.clear()
                began, seen = await timed_move(players, ply, uci)
                while len(arrivals) < crowd:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                times.append(1_000 * (seen - began))
                overtaken += bool(arrivals) and min(arrivals) < seen
                last.append(1_000 * (max(arrivals, default=began) - began))
            waits.append(median(times))
    print(
        f"To the opponent: {waits[0]:.2f} ms unwatched, {waits[1]:.2f} watched. Last spectator: {median(last):.0f}"
    )
    return {
        "watched over unwatched": (waits[1] / waits[0], 2),
        "moves that a spectator had first": (overtaken, 0),
    }


def slowest_pairing_ms() -> float:
    """Over thirty rounds in which everybody is idle at once, with the standings worked out each time."""
    clock, rng, field = Minutes(base_s=300, increment_s=0), random.Random(0), Field()
    settings = ArenaSettings(
        name="Measured", mode="easy", clock=clock, starts_at=date(), length_s=600
    )
    arena, times = Arena(Record("", "", settings), field), []
    for player in map(str, range(ENTRANTS)):
        field.entrants[player] = Entrant(player, player, rng.randint(800, 2_200))
        arena.playing[player] = Page(cast(Connection, None), None, "")
    for _ in range(30):
        began = time.perf_counter()
        pairs = arena.pairs(set())
        times.append(1_000 * (time.perf_counter() - began))
        assert len(pairs) >= ENTRANTS // 2 - 1
        for white, black in pairs:
            field.begin(white.player, white.player, black.player)
            field.finish(white.player, Outcome(rng.choice(["white", "black", None]), 60))
    return max(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as (url, _):
        figures = uvloop.run(spectators(url))
    hold_to(figures | {"ms to pair an arena": (slowest_pairing_ms(), 100)})


if __name__ == "__main__":
    main()
