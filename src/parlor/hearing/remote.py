"""Hearing by `parlor worker` processes, which share a NATS queue group."""

import asyncio
import signal
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from msgspec import msgpack
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error
from pydantic import SecretStr, TypeAdapter

from parlor import __version__
from parlor.hearing.listener import Look
from parlor.hearing.service import Hearing
from parlor.hearing.verdict import Verdict
from parlor.infra import broker
from parlor.infra.bus import Bus
from parlor.infra.chores import Chores
from parlor.infra.settings import Settings
from parlor.infra.time import now
from parlor.infra.workers import Overloaded
from parlor.language.intent import Situation
from parlor.language.words import Words
from parlor.rules.terms import Millis

# During an upgrade, each node is heard by workers that have its own grammar.
_SUBJECT = f"parlor.hearing.{__version__.replace('.', '_')}"
_PATIENCE_S = 1
"""A worker that has died says nothing, so this long is what its death costs a move."""
_COPIES = (1, 3, 6)
"""Of a job, at each try. A worker that has frozen goes on being given its share."""
_MAX_WAITING = 25
"""So that a worker which is swamped turns copies away."""


@dataclass(frozen=True)
class _Job:
    kind: Literal["caption", "recognise"]
    audio: bytes
    situation: bytes = b""


_SITUATION = TypeAdapter(Situation)
_HEARD: TypeAdapter[tuple[Verdict, Millis]] = TypeAdapter(tuple[Verdict, Millis])
_WORDS: TypeAdapter[Words | None] = TypeAdapter(Words | None)


class Workforce:
    """A node's way to the workers."""

    def __init__(self, urls: SecretStr) -> None:
        self._urls, self._asking = urls, Chores()
        self._client: Client | None = None

    async def is_there(self) -> bool:
        self._client = self._client or await broker.connect(self._urls)
        return await self._ask(f"{_SUBJECT}.anybody", b"") is not None

    async def recognise(self, look: Look) -> tuple[Verdict, Millis] | None:
        asked = now()
        job = msgpack.encode(_Job("recognise", look.audio, _SITUATION.dump_json(look.situation)))
        answers: asyncio.Queue[tuple[Millis, bytes | None]] = asyncio.Queue()

        async def ask() -> None:
            lost = now() - asked
            answers.put_nowait((lost, await self._ask(_SUBJECT, job, len(_COPIES) * _PATIENCE_S)))

        unanswered = 0
        for copies in _COPIES:
            unanswered += copies
            for _ in range(copies):
                self._asking.start(ask())
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_S):
                    while unanswered:
                        lost, answer = await answers.get()
                        if answer:
                            verdict, queued = _HEARD.validate_json(answer)
                            return verdict, lost + queued
                        unanswered -= 1
        return None

    async def caption(self, audio: bytes) -> Words | None:
        return _WORDS.validate_json(
            await self._ask(_SUBJECT, msgpack.encode(_Job("caption", audio))) or "null"
        )

    async def close(self) -> None:
        if self._client:
            with suppress(Error, OSError):
                await asyncio.wait_for(self._client.close(), _PATIENCE_S)

    async def _ask(
        self, subject: str, payload: bytes, patience_s: float = _PATIENCE_S
    ) -> bytes | None:
        if self._client and self._client.is_connected:
            with suppress(Error):
                return (await self._client.request(subject, payload, patience_s)).data
        return None


async def work(urls: SecretStr, settings: Settings) -> None:
    """Until it is told to stop, when it first finishes what it has taken."""
    chores, stopping = Chores(), asyncio.Event()

    async def answer(message: Msg) -> None:
        job, reply = msgpack.decode(message.data, type=_Job), b""
        with suppress(Overloaded):  # An empty answer leaves the job to another worker.
            if job.kind == "recognise":
                look = Look(job.audio, _SITUATION.validate_json(job.situation), 0)
                reply = _HEARD.dump_json(await hearing.recognise(look))
            else:
                reply = _WORDS.dump_json(await hearing.caption(lambda: job.audio))
        with suppress(Error):
            await message.respond(reply)

    async def take(message: Msg) -> None:
        chores.start(answer(message))

    async def say_here(message: Msg) -> None:
        await message.respond(b"")

    hearing = Hearing(settings, Bus(), max_waiting=_MAX_WAITING)
    try:
        await hearing.load()
        client = await broker.connect(urls)
        subscription = await client.subscribe(_SUBJECT, "hearing", take)
        await client.subscribe(f"{_SUBJECT}.anybody", cb=say_here)
        for request_to_stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(request_to_stop, stopping.set)
        print("This worker is listening. Ctrl-C stops it.", flush=True)
        await stopping.wait()
        with suppress(Error, OSError):
            await subscription.unsubscribe()
            await asyncio.sleep(_PATIENCE_S)
            await client.close()
    finally:
        await hearing.close()
