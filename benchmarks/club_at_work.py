"""A real server on a core of its own, and players who use its sockets as the web client does."""

import asyncio
import json
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.utterance import FRAME_BYTES
from parlor.infra.settings import Settings
from tests.support.club import MODELS, Club, eventually

_CORES = sorted(os.sched_getaffinity(0))
AN_HOUR = {
    "mode": "easy",
    "clock": {"base_s": 3_600, "increment_s": 0},
    "color": "white",
    "strikes": False,
    "watchable": True,
}


@dataclass
class Tally:
    waits_ms: list[float] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)


class Player:
    def __init__(self, connection: ClientConnection, game: str, tally: Tally) -> None:
        self.connection, self.game, self._tally = connection, game, tally
        self.moves: list[tuple[str, float]] = []
        self.live = False
        self.begun, self.saw_a_move = asyncio.Event(), asyncio.Event()
        self._frames = cycle([bytes(FRAME_BYTES)]).__next__
        self._sent = 0

    def play_sound(self, frames: Iterable[bytes]) -> None:
        self._frames = iter(frames).__next__

    async def send_frame(self) -> None:
        frame = self._frames()
        if self.live:
            await self.connection.send(frame)

    async def type(self, text: str) -> None:
        self._sent += 1
        await self.connection.send(
            json.dumps({"type": "say", "ply": len(self.moves), "number": self._sent, "text": text})
        )

    async def read(self) -> None:
        async for text in self.connection:
            news = json.loads(text)
            if news["type"] == "ping":
                await self.connection.send('{"type": "pong"}')
            elif news["type"] == "microphone":
                self.live = news["live"]
            elif news["type"] == "recogniser" and news["status"] == "busy":
                self._tally.outcomes["told that the server is busy"] += 1
            elif news["type"] == "caption" and news["state"] == "listening" and news["words"]:
                self._tally.outcomes["live captions"] += 1
            elif news["type"] == "update":
                self.moves[news["kept"] :] = [
                    (move["uci"], time.monotonic()) for move in news["moves"]
                ]
                if news["moves"]:
                    self.saw_a_move.set()
                elif news["state"]["clock_runs"]:
                    self.begun.set()


async def guests(url: str, count: int, stack: AsyncExitStack) -> list[httpx.AsyncClient]:
    browsers = [
        await stack.enter_async_context(httpx.AsyncClient(base_url=url, verify=False))
        for _ in range(count)
    ]
    for browser in browsers:
        (await browser.put("/api/me", json={"name": "Benchmark"})).raise_for_status()
    return browsers


async def open_socket(
    guest: httpx.AsyncClient, path: str, stack: AsyncExitStack
) -> ClientConnection:
    cookie = {"cookie": "; ".join(f"{name}={value}" for name, value in guest.cookies.items())}
    url = str(guest.base_url.join(path)).replace("http", "ws", 1)
    return await stack.enter_async_context(
        connect(url, additional_headers=cookie, ping_interval=None, close_timeout=1)
    )


async def sit(guest: httpx.AsyncClient, game: str, stack: AsyncExitStack, tally: Tally) -> Player:
    player = Player(await open_socket(guest, f"/ws/games/{game}", stack), game, tally)
    await player.connection.send('{"type": "ready"}')
    stack.callback(asyncio.create_task(player.read()).cancel)
    return player


async def seat_two(url: str, stack: AsyncExitStack, tally: Tally) -> list[Player]:
    host, friend = await guests(url, 2, stack)
    game = (await host.post("/api/invites", json=AN_HOUR)).json()["id"]
    (await friend.post(f"/api/invites/{game}/accept")).raise_for_status()
    return [await sit(guest, game, stack, tally) for guest in (host, friend)]


@contextmanager
def on_one_core(wanted: bool = True) -> Iterator[None]:
    """Processes that are started inside this share one core. The caller then has the rest."""
    os.sched_setaffinity(0, _CORES[:1] if wanted else _CORES)
    yield
    os.sched_setaffinity(0, (_CORES[1:] if wanted else None) or _CORES)


@contextmanager
def serving(folder: Path, **settings: object) -> Iterator[tuple[str, psutil.Process]]:
    """The address and process of a server with its model, on a core of its own."""
    ENCODER.obtain(Settings())
    with ExitStack() as stack:
        with on_one_core():
            club = stack.enter_context(Club(folder, model_dir=MODELS, **settings))
        eventually(lambda: club.recogniser == "ready", 120)
        yield club.url, psutil.Process(club.process.pid)
