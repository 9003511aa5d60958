"""Rated games on a cluster whose nodes, workers, bus and database are killed again and again."""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import chess
import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.cases import hold_to
from tests.support.club import MODELS, Club, Worker, terms
from tests.support.services import Services
from tests.support.speech import FRAME, pcm

_MEMBERS = 8
"""Few, so that games of one member often end together on different nodes."""
_AT_ONCE = 16
_SPOKEN_ONE_IN = 8
_NATURAL = {"checkmate", "stalemate", "repetition", "insufficient_material", "resignation"}


@dataclass
class Run:
    club: Any
    seed: int
    announced: dict[str, set[tuple[int, str]]] = field(default_factory=dict)
    kills: Counter[str] = field(default_factory=Counter)
    begun: int = 0
    kills_done: bool = False

    def url(self) -> str:
        return str(random.choice(self.club.nodes).url)


class Side:
    """It does as the page does: it connects again whenever its socket ends, and repeats what got no answer."""

    def __init__(self, run: Run, game: str, cookie: str, number: int) -> None:
        self._run, self._game, self._cookie, self._number = run, game, cookie, number
        self._moves: list[str] = []
        self._state: dict[str, Any] = {}
        self._you, self._said = "", 0

    async def play(self) -> None:
        while not self._state.get("result"):
            with suppress(OSError, WebSocketException, TimeoutError):
                url = f"{self._run.url().replace('http', 'ws')}/ws/games/{self._game}"
                async with connect(
                    url, additional_headers={"cookie": self._cookie}, close_timeout=1
                ) as socket:
                    await self._sit(socket)
            await asyncio.sleep(0.3)

    async def _sit(self, socket: ClientConnection) -> None:
        acting = None
        try:
            while not self._state.get("result"):
                news = json.loads(await asyncio.wait_for(socket.recv(), 8))
                if news["type"] == "ping":
                    await socket.send('{"type": "pong"}')
                elif news["type"] in ("snapshot", "update"):
                    self._moves[news.get("kept", 0) :] = [move["uci"] for move in news["moves"]]
                    self._you, self._state = news.get("you", self._you), news["state"]
                    self._run.announced[self._game].update(enumerate(self._moves))
                    acting = acting or asyncio.create_task(self._keep_acting(socket))
        finally:
            if acting:
                acting.cancel()

    async def _keep_acting(self, socket: ClientConnection) -> None:
        with suppress(WebSocketException):
            while await asyncio.sleep(0.25, True):
                if not self._state[self._you]["ready"]:
                    await socket.send('{"type": "ready"}')
                elif self._state["turn"] == self._you and self._state["clock_runs"]:
                    await self._move(socket)

    async def _move(self, socket: ClientConnection) -> None:
        ply = len(self._moves)
        if ply == 0 and self._number % _SPOKEN_ONE_IN == 0:
            audio = pcm(0.3, "knight to f three", 1)
            for start in range(0, len(audio), 5 * FRAME):
                await socket.send(audio[start : start + 5 * FRAME])
                await asyncio.sleep(0.1)
            return
        board, rng = chess.Board(), random.Random(f"{self._run.seed} {self._number} {ply}")
        for uci in self._moves:
            board.push_uci(uci)
        # A move that was stored and never announced is sent again as it was, and must not land twice.
        choices = [move.uci() for move in board.legal_moves]
        for text in (
            ("resign", "yes")
            if ply >= 12 + self._number % 24
            else [rng.choice(choices or ["clock"])]
        ):
            self._said += 1
            await socket.send(
                json.dumps({"type": "say", "ply": ply, "number": self._said, "text": text})
            )


async def _post(
    run: Run, http: httpx.AsyncClient, path: str, cookie: str, body: object = None
) -> Any:
    while True:
        with suppress(httpx.TransportError):
            answer = await http.post(run.url() + path, json=body, headers={"cookie": cookie})
            if answer.status_code not in (429, 503):
                return answer.raise_for_status().json()
        await asyncio.sleep(0.5)


async def _keep_playing(run: Run, http: httpx.AsyncClient, cookies: list[str], games: int) -> None:
    while run.begun < games or not run.kills_done:
        number, run.begun = run.begun, run.begun + 1
        pair = random.Random(f"{run.seed} {number}").sample(cookies, 2)
        game = (await _post(run, http, "/api/invites", pair[0], terms(rated=True, strikes=False)))[
            "id"
        ]
        run.announced[game] = set()
        await _post(run, http, f"/api/invites/{game}/accept", pair[1])
        await asyncio.gather(*(Side(run, game, cookie, number).play() for cookie in pair))


def _keep_killing(run: Run, victims: list[tuple[str, Any]], kills: int) -> None:
    rng, due = random.Random(run.seed), list[tuple[str, Any]]()
    try:
        for _ in range(kills):
            time.sleep(rng.uniform(1, 4))
            kind, victim = (due := due or rng.sample(victims, len(victims))).pop()
            victim.kill()
            run.kills[kind] += 1
            time.sleep(rng.uniform(0, 1))
            victim.start()
    finally:
        run.kills_done = True


async def _play_through(
    run: Run, cookies: list[str], victims: list[tuple[str, Any]], games: int, kills: int
) -> None:
    async with httpx.AsyncClient(timeout=10) as http, asyncio.timeout(120 + 15 * kills + games):
        await asyncio.gather(
            asyncio.to_thread(_keep_killing, run, victims, kills),
            *(_keep_playing(run, http, cookies, games) for _ in range(_AT_ONCE)),
        )


def _faults(run: Run, members: list[httpx.Client]) -> dict[str, int]:
    club, lost = run.club, 0
    for game, announced in run.announced.items():
        answers = (member.get(f"/api/games/{game}") for member in members)
        moves: list[Any] = next(
            (answer.json()["moves"] for answer in answers if answer.is_success), []
        )
        lost += len(announced - {(ply, move["uci"]) for ply, move in enumerate(moves)})
    ratings = club.sql("SELECT (SELECT count(*) FROM rating_changes WHERE game = id) FROM games")
    stale = """SELECT count(*) FROM rating_changes later JOIN rating_changes earlier USING (player, mode)
        WHERE later.number = earlier.number + 1 AND later.rating_before <> earlier.rating"""
    [[counted]] = club.sql("SELECT sum(wins + draws + losses) FROM ratings")
    return {
        "Announced moves that are not in the archive": lost,
        "Games not rated exactly once": sum(count != 2 for [count] in ratings)
        + abs(counted - 2 * len(ratings)),
        "Ratings worked out from a stale one": club.sql(stale)[0][0],
        "Games forfeited or unfinished": sum(
            one not in _NATURAL for [one] in club.sql("SELECT ending FROM games")
        ),
    }


def faults(folder: Path, games: int, kills: int, seed: int) -> dict[str, int]:
    """At least ``games`` are played, and more until the kills are over."""
    with ExitStack() as stack:
        services = stack.enter_context(Services())
        club = stack.enter_context(Club(folder, services=services, hearing_workers=0, grace_s=10))
        worker = stack.enter_context(Worker(folder, nats_url=services.nats.url, model_dir=MODELS))
        victims = [("node", node) for node in club.nodes]
        victims += [("worker", worker), ("bus", services.nats), ("database", services.postgres)]
        run, members = Run(club, seed), [club.member() for _ in range(_MEMBERS)]
        cookies = ["; ".join(map("=".join, member.cookies.items())) for member in members]
        pcm("knight to f three")
        asyncio.run(_play_through(run, cookies, victims, games, kills))
        moves = sum(map(len, run.announced.values()))
        print(f"{len(run.announced)} games, {moves:,} announced moves; kills: {dict(run.kills)}")
        club.until_ready()
        return _faults(run, members)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in {"games": 200, "kills": 50, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    with tempfile.TemporaryDirectory() as folder:
        found = faults(Path(folder), **vars(parser.parse_args()))
    hold_to({name: (count, 0) for name, count in found.items()})


if __name__ == "__main__":
    main()
