"""Many games at once on the real protocol, each with a typed move every 3 s, beside a bare relay."""

import argparse
import asyncio
import gc
import random
import resource
import socket
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from http.cookiejar import CookieJar, DefaultCookiePolicy
from itertools import count
from pathlib import Path

import chess
import httpx
import psutil
import uvloop
from websockets.asyncio.client import connect

from benchmarks.cases import hold_to, percentile
from benchmarks.club_at_work import AN_HOUR, Player, Tally, on_one_core
from tests.support.club import Club, free_port
from tests.support.services import Services

EVERY_S = 3
OPENING_PLIES = 24
_AT_ONCE = 60
_ADDRESSES = count(1)


@dataclass
class Measured:
    cpu_ms: dict[str, float]
    """For each move, by kind of process."""
    waits_ms: list[float]
    kib_a_game: float
    share_of_a_core: float

    def __str__(self) -> str:
        cpu = " + ".join(f"{ms:.2f} ({kind})" for kind, ms in self.cpu_ms.items())
        waits = ", ".join(
            f"p{share} {percentile(self.waits_ms, share / 100):.1f}" for share in (50, 99)
        )
        return (
            f"{len(self.waits_ms):,} moves; CPU ms a move {cpu}; {self.share_of_a_core:.0%} of a core; "
            f"ms to the opponent {waits}; {self.kib_a_game:.0f} KiB a game"
        )


def line(seed: int, plies: int) -> list[str]:
    """A game of its own for each seed, so that no cache of positions can help."""
    rng, board, moves = random.Random(seed), chess.Board(), list[str]()
    while len(moves) < plies:
        moves.append(board.san_and_push(rng.choice(list(board.legal_moves))))
        if board.is_game_over() or board.is_repetition(2):
            board, moves = chess.Board(), []
    return moves


async def new_guest(http: httpx.AsyncClient, url: str) -> str:
    """Their cookie. Each comes from an address of their own, by way of a trusted proxy."""
    address = {"x-forwarded-for": socket.inet_ntoa((0x0A000000 + next(_ADDRESSES)).to_bytes(4))}
    named = await http.put(f"{url}/api/me", json={"name": "Benchmark"}, headers=address)
    return named.raise_for_status().headers["set-cookie"].partition(";")[0]


async def _invited(http: httpx.AsyncClient, url: str) -> tuple[str, list[str]]:
    cookies = [await new_guest(http, url) for _ in range(2)]
    game = (
        await http.post(f"{url}/api/invites", json=AN_HOUR, headers={"cookie": cookies[0]})
    ).json()["id"]
    (
        await http.post(f"{url}/api/invites/{game}/accept", headers={"cookie": cookies[1]})
    ).raise_for_status()
    return game, cookies


@asynccontextmanager
async def table(http: httpx.AsyncClient | None, urls: list[str]) -> AsyncIterator[list[Player]]:
    """Each player comes in by any node. Without ``http`` it is the bare relay, which knows nobody."""
    game, cookies = (
        await _invited(http, random.choice(urls)) if http else (str(next(_ADDRESSES)), ["", ""])
    )
    async with AsyncExitStack() as stack:
        players = []
        for cookie in cookies:
            url = f"{random.choice(urls).replace('http', 'ws')}/ws/games/{game}"
            opening = connect(
                url,
                additional_headers={"cookie": cookie},
                ping_interval=None,
                close_timeout=1,
                proxy=None,
            )
            players.append(
                player := Player(await stack.enter_async_context(opening), game, Tally())
            )
            await player.connection.send('{"type": "ready"}')
            stack.callback(asyncio.create_task(player.read()).cancel)
        for player in players if http else ():
            await asyncio.wait_for(player.begun.wait(), 30)
        yield players


async def move(players: list[Player], san: str) -> float:
    """Milliseconds until the opponent has it."""
    ply = min(len(player.moves) for player in players)
    began = time.monotonic()
    await players[ply % 2].type(san)
    for player in players:
        while len(player.moves) <= ply:
            player.saw_a_move.clear()
            await asyncio.wait_for(player.saw_a_move.wait(), 30)
    return 1_000 * (players[1 - ply % 2].moves[ply][1] - began)


def browser() -> httpx.AsyncClient:
    return httpx.AsyncClient(cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])), timeout=30)


async def measure(
    urls: list[str], processes: dict[str, list[psutil.Process]], games: int, seconds: int
) -> Measured:
    def cpu_s() -> dict[str, float]:
        return {
            kind: sum(
                sum(one.cpu_times()[:2]) for each in of_kind for one in (each, *each.children())
            )
            for kind, of_kind in processes.items()
        }

    def memory() -> int:
        return sum(process.memory_info().rss for process in next(iter(processes.values())))

    async def open_one(moves: list[str]) -> list[Player]:
        async with opening:
            players = await stack.enter_async_context(
                table(None if "relay" in processes else http, urls)
            )
            for san in moves[:OPENING_PLIES]:
                await move(players, san)
                await asyncio.sleep(0.02)  # Or one socket would pass the limit on messages.
            return players

    async def keep_moving(players: list[Player], moves: list[str]) -> None:
        due = began + random.uniform(0, EVERY_S)
        for turn, san in enumerate(moves[OPENING_PLIES:]):
            await asyncio.sleep(due + turn * EVERY_S - time.monotonic())
            waits.append(await move(players, san))

    lines = [line(seed, OPENING_PLIES + seconds // EVERY_S) for seed in range(games)]
    waits, opening = list[float](), asyncio.Semaphore(_AT_ONCE)
    async with AsyncExitStack() as stack, browser() as http:
        await asyncio.gather(open_one(line(-1, OPENING_PLIES)), asyncio.sleep(2))
        empty = memory()
        tables = await asyncio.gather(*map(open_one, lines))
        gc.disable()  # The players' own pauses would be taken for the server's.
        before, began = cpu_s(), time.monotonic()
        await asyncio.gather(*map(keep_moving, tables, lines))
        spent, took = (
            {kind: after - before[kind] for kind, after in cpu_s().items()},
            time.monotonic() - began,
        )
        gc.enable()
        return Measured(
            {kind: 1_000 * cpu / len(waits) for kind, cpu in spent.items()},
            waits,
            (memory() - empty) / 1_024 / games,
            sum(spent.values()) / took,
        )


@contextmanager
def parlor(*, cluster: bool) -> Iterator[tuple[list[str], dict[str, list[psutil.Process]]]]:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as stack:
        with on_one_core(not cluster):
            services = stack.enter_context(Services()) if cluster else None
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            club = stack.enter_context(
                Club(folder, services=services, trusted_proxies="127.0.0.1", hearing_workers=0)
            )
        processes = {"Parlor": [psutil.Process(node.process.pid) for node in club.nodes]}
        if services:
            processes |= {
                "PostgreSQL": [services.postgres.process],
                "NATS": [services.nats.process],
            }
        yield [node.url for node in club.nodes], processes


@contextmanager
def bare_relay() -> Iterator[tuple[list[str], dict[str, list[psutil.Process]]]]:
    port = free_port()
    with on_one_core():
        relay = psutil.Popen([sys.executable, "-m", "benchmarks.bare_relay", str(port)])
    try:
        while not relay.net_connections():
            time.sleep(0.1)
        yield [f"http://127.0.0.1:{port}"], {"relay": [relay]}
    finally:
        relay.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--cluster", action="store_true", help="Two nodes, on PostgreSQL and NATS.")
    given = parser.parse_args()
    results = []
    for name, server in (("Parlor", parlor(cluster=given.cluster)), ("A bare relay", bare_relay())):
        with server as (urls, processes):
            results.append(uvloop.run(measure(urls, processes, given.games, given.seconds)))
        print(f"{name}: {results[-1]}", flush=True)
    (ours, p99), (bare, bare_p99) = ((one, percentile(one.waits_ms, 0.99)) for one in results)
    cpu = sum(ours.cpu_ms.values())
    print(
        f"Against the relay: {cpu / bare.cpu_ms['relay']:.1f} times the CPU, {p99 / bare_p99:.1f} times the p99"
    )
    if given.games > 1_000 and not given.cluster:
        hold_to({f"p99 ms with {given.games:,} games": (p99, 100)})
    elif not given.cluster:
        hold_to(
            {"CPU ms a move": (cpu, 1), "p99 ms": (p99, 25), "KiB a game": (ours.kib_a_game, 100)}
        )


if __name__ == "__main__":
    main()
