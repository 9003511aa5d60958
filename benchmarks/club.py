"""How the club grows: its pages at a hundred times the size, a crowded pairing pass, and a big import."""

import asyncio
import json
import random
import sqlite3
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from pathlib import Path
from statistics import median

import chess
import httpx
import psutil
import uvloop

from benchmarks.cases import hold_to, percentile
from benchmarks.club_at_work import Player, Tally, seat_two, serving
from parlor.archive.sheet import ROSTER, Sheet, as_pgn
from parlor.infra.storage.place import FILE
from parlor.infra.time import DAY, date
from parlor.lobby.pairing import Waiter, pair
from parlor.play.store import TERMS
from parlor.rules.terms import Terms, TimeControl

_JOINING = {"name": "Measured", "password": "only a benchmark"}
_PAGES = {
    "history": "/api/games",
    "filtered history": "/api/games?result=won&opponent=1",
    "profile": "/api/profile?name=Measured",
    "leaderboard": "/api/leaderboard/easy",
}


def fill(data: Path, members: int, games: int) -> None:
    """Finished rated games at random. The measured member has 200 of them, in a club of any size."""
    rng, terms = (
        random.Random(0),
        TERMS.dump_json(Terms("easy", TimeControl(300, 0), rated=True)).decode(),
    )
    with closing(sqlite3.connect(data / "data" / FILE)) as database, database:
        [[measured]] = database.execute("SELECT id FROM players WHERE name_key IS NOT NULL")
        others = [f"member {number}" for number in range(members - 1)]
        database.executemany(
            "INSERT INTO players (id, name, name_key, created_at) VALUES (?1, ?1, ?1, 0)",
            zip(others),
        )
        for number in range(games):
            white, black = (
                (measured, rng.choice(others))
                if number % (games // 200) == 0
                else rng.sample(others, 2)
            )
            when = date() - 365 * DAY * (games - number) // games
            database.execute(
                "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, 'resignation', 'easy', 1, 1)",
                (f"g{number}", white, black, terms, when, rng.choice(["white", "black"])),
            )
            database.executemany(
                "INSERT INTO rating_changes VALUES (?, 'easy', ?, ?, 1200, 90, 1210, 90, ?)",
                [(player, number, f"g{number}", when) for player in (white, black)],
            )
        database.executemany(
            "INSERT INTO ratings VALUES (?, 'easy', ?, 90, 0, 10, 0, 10, ?)",
            [(player, rng.gauss(1200, 200), date()) for player in (measured, *others)],
        )


def page_ratios() -> dict[str, float]:
    """Both clubs are asked in turn, so that a noisy moment slows both."""
    with ExitStack() as stack:
        clients = []
        for members, games in ((100, 1_000), (10_000, 100_000)):
            data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            cores = psutil.Process().cpu_affinity()
            url, _ = stack.enter_context(serving(data))
            psutil.Process().cpu_affinity(cores)
            clients.append(stack.enter_context(httpx.Client(base_url=url)))
            clients[-1].post("/api/members", json=_JOINING).raise_for_status()
            fill(data, members, games)
        ratios = {}
        for name, path in _PAGES.items():
            times = [
                [client.get(path).raise_for_status().elapsed.total_seconds() for client in clients]
                for _ in range(100)
            ]
            small, large = (1_000 * median(column) for column in zip(*times, strict=True))
            print(f"{name}: {small:.2f} ms in the small club, {large:.2f} ms in the large")
            ratios[name] = large / small
        return ratios


def pairing_ms() -> float:
    rng, times = random.Random(0), []
    pools = [("easy 5",), ("easy 10",), ("easy 5", "easy 10"), ("blindfold 5",), ("blindfold 10",)]
    for _ in range(21):
        waiters = [
            Waiter(
                str(n),
                rng.gauss(1200, 250),
                -rng.randrange(90_000),
                rng.choice(pools),
                frozenset({str(n + 1)}),
            )
            for n in range(10_000)
        ]
        began = time.perf_counter()
        pair(waiters, 0)
        times.append(1_000 * (time.perf_counter() - began))
    return median(times)


def random_game(rng: random.Random) -> list[str]:
    board, moves = chess.Board(), list[str]()
    while len(moves) < 80 and not board.is_game_over():
        moves.append(board.san_and_push(rng.choice(list(board.legal_moves))))
    return moves


async def keep_moving(players: list[Player], moves: list[str], waits: list[float]) -> None:
    for ply, move in enumerate(moves):
        opponent = players[1 - ply % 2]
        await asyncio.sleep(random.uniform(0.5, 1.5))
        opponent.saw_a_move.clear()
        sent = time.monotonic()
        await players[ply % 2].type(move)
        await opponent.saw_a_move.wait()
        waits.append(1_000 * (opponent.moves[ply][1] - sent))


async def import_beside_games(url: str, server: psutil.Process) -> tuple[float, float]:
    """A live move's p99 during the import, and the growth in its memory at ten times the games."""
    rng, waits, peaks = random.Random(0), list[float](), []
    games = [random_game(rng) for _ in range(200)]
    clocked = [as_pgn(Sheet(ROSTER, [(san, 60_000) for san in moves])) for moves in games]
    async with AsyncExitStack() as stack, httpx.AsyncClient(base_url=url, timeout=None) as member:
        await member.post("/api/members", json=_JOINING)
        for moves in games[:20]:
            stack.callback(
                asyncio.create_task(
                    keep_moving(await seat_two(url, stack, Tally()), moves, waits)
                ).cancel
            )
        await asyncio.sleep(15)
        print(
            f"a typed move in 20 live games, with no import: p99 {percentile(waits, 0.99):.1f} ms"
        )
        for count in (1_000, 10_000):
            pgn = "".join(
                clocked[n % 200].replace('[Round "?"]', f'[Round "{count}.{n}"]')
                for n in range(count)
            ).encode()
            waits.clear()
            began, reports, peak, workers = time.monotonic(), [], 0, set(server.children())
            async with member.stream("POST", "/api/imports", content=pgn) as answer:
                async for line in answer.aiter_lines():
                    reports.append(json.loads(line))
                    with suppress(psutil.NoSuchProcess):
                        peak = max(
                            [
                                peak,
                                *(
                                    child.memory_info().rss
                                    for child in set(server.children()) - workers
                                ),
                            ]
                        )
            peaks.append(peak)
            print(
                f"{reports[-1]['imported']} games ({len(pgn) / 1e6:.0f} MB) imported "
                f"in {time.monotonic() - began:.1f} s, "
                f"with {len(reports)} progress reports and {peak / 1e6:.0f} MB of memory"
            )
    return percentile(waits, 0.99), peaks[1] / peaks[0]


def main() -> None:
    targets = {
        f"{name} at 100 times the size": (ratio, 2.0) for name, ratio in page_ratios().items()
    }
    targets["pairing 10,000 waiters, ms"] = (pairing_ms(), 50)
    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as (url, server):
        slowest, growth = uvloop.run(import_beside_games(url, server))
    hold_to(
        targets
        | {
            "a live move during the import, p99 ms": (slowest, 25),
            "the import's memory at 10 times the size": (growth, 1.2),
        }
    )


if __name__ == "__main__":
    main()
