"""The server's CPU for one gamchess relay move over HTTP, checked and stored."""

import asyncio
import tempfile
import time
from pathlib import Path

import httpx
import psutil
import uvloop

from benchmarks.cases import hold_to
from benchmarks.club_at_work import serving
from parlor.bots import beginner
from parlor.gamchess.tokens import PREFIX, Tokens

PLIES = 60
ORIGINAL_MS = 1.7
"""The original's process and its PostgreSQL together, which did not check the move."""
_SECRET = "for the benchmark"


async def open_game(url: str, number: int) -> tuple[str, list[httpx.AsyncClient]]:
    tokens = (
        Tokens(_SECRET).mint("game", str(2 * number + side), int(time.time()) + 3_600)
        for side in (1, 2)
    )
    players = [
        httpx.AsyncClient(
            base_url=f"{url}/api/v1",
            headers={"authorization": f"Bearer {PREFIX}{token}"},
            verify=False,
        )
        for token in tokens
    ]
    advert = (
        await players[0].post("/matchmaking", json={"mode": "relay", "time_control": "1800+0"})
    ).json()["id"]
    joined = (await players[1].post(f"/matchmaking/{advert}/join")).json()
    return joined["game_id"], players[:: 1 if joined["your_color"] == "black" else -1]


async def play(game: str, players: list[httpx.AsyncClient], moves: list[str]) -> None:
    for ply, uci in enumerate(moves):
        (
            await players[ply % 2].post(
                f"/relaygame/{game}/move", json={"uci": uci, "fen": "unread"}
            )
        ).raise_for_status()
    for player in players:
        await player.aclose()


async def cpu_ms_a_move(url: str, server: psutil.Process, at_once: int, rounds: int) -> float:
    lines, spent = [beginner.continuation([], PLIES, seed) for seed in range(at_once)], 0.0
    for _ in range(rounds):
        games = [await open_game(url, number) for number in range(at_once)]
        before = sum(server.cpu_times()[:2])
        await asyncio.gather(
            *(play(*game, moves) for game, moves in zip(games, lines, strict=True))
        )
        spent += sum(server.cpu_times()[:2]) - before
    return 1_000 * spent / (rounds * sum(map(len, lines)))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), gamchess=True, session_secret=_SECRET) as (url, server),
    ):
        hold_to(
            {
                f"CPU ms a move, {at_once} at once": (
                    uvloop.run(cpu_ms_a_move(url, server, at_once, rounds)),
                    ORIGINAL_MS / 2,
                )
                for at_once, rounds in ((1, 40), (40, 2))
            }
        )


if __name__ == "__main__":
    main()
