"""Fifty rooms of eight people who never stop walking, and then the same people standing still."""

import asyncio
import cmath
import json
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks.cases import hold_to
from benchmarks.club_at_work import guests, open_socket, serving

ROOMS, PEOPLE, SECONDS = 50, 8, 20
_STEP_S = 0.125
_ROOMS_EACH = 10


class Walker:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._home = socket, 0j
        self.bytes = self.steps_seen = self.put_back = 0

    async def read(self) -> None:
        async for text in self._socket:
            self.bytes += len(text) + 4  # With the frame's header.
            if '"steps"' in text[:16]:
                self.steps_seen += 1
            elif (news := json.loads(text))["type"] == "ping":
                await self._socket.send('{"type": "pong"}')
            elif news["type"] == "room":
                place = news["people"][-1]["place"]
                self._home = complex(place["x"], place["z"])
            else:
                self.put_back += news["type"] == "person"

    async def walk(self, delay: float) -> None:
        """Round and round by the door, as often as a page sends its steps."""
        began = time.monotonic() + delay
        for step in range(1, round(SECONDS / _STEP_S)):
            await asyncio.sleep(began + step * _STEP_S - time.monotonic())
            at = self._home + cmath.rect(35, step) - 35
            place = {"x": round(at.real), "z": round(at.imag), "heading": step * 57 % 360}
            await self._socket.send(
                json.dumps({"type": "step", **place, "at": int(time.monotonic() * 1e3)})
            )


async def measure(url: str, server: psutil.Process) -> dict[str, tuple[float, float]]:
    async with AsyncExitStack() as stack:
        walkers = []
        for _ in range(ROOMS // _ROOMS_EACH):
            company = await guests(url, PEOPLE, stack)
            for _ in range(_ROOMS_EACH):
                room = (await company[0].post("/api/rooms", json={"name": "Measured"})).json()["id"]
                for guest in company:
                    walkers.append(Walker(await open_socket(guest, f"/ws/rooms/{room}", stack)))
                    stack.callback(asyncio.create_task(walkers[-1].read()).cancel)
        await asyncio.sleep(1)
        for walker in walkers:
            walker.bytes = walker.put_back = 0
        server.cpu_percent()
        await asyncio.gather(*(w.walk(_STEP_S * (n * 0.618 % 1)) for n, w in enumerate(walkers)))
        load, most = server.cpu_percent() / 100, max(walker.bytes for walker in walkers)
        await asyncio.sleep(1)
        seen = sum(walker.steps_seen for walker in walkers)
        await asyncio.sleep(5)
        return {
            "cores": (load, 0.5),
            "KB/s to a client": (most / SECONDS / 1_000, 5),
            "steps refused": (sum(walker.put_back for walker in walkers), 0),
            "messages about people who stand still": (sum(w.steps_seen for w in walkers) - seen, 0),
        }


def main() -> None:
    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as (url, server):
        figures = uvloop.run(measure(url, server))
    hold_to(figures)


if __name__ == "__main__":
    main()
