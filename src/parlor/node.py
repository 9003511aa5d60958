"""One server process. In a cluster, it starts the club afresh whenever it has lost touch with the others."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from starlette.types import Receive, Scope, Send

from parlor.app import Club, Staff
from parlor.infra import broker
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database, StorageError
from parlor.infra.garbage import keep_collecting
from parlor.infra.settings import Settings
from parlor.infra.time import keep_time
from parlor.language.commands import Topic
from parlor.language.grammar import GRAMMAR

_REJOIN_EVERY_S = 0.25
_COMPILE_AFTER_S = 1
_STOP_WITHIN_S = 6
_NOTICEABLE_MS = 1_000

log = logging.getLogger(__name__)


async def _compile_the_grammar() -> None:
    """Once the first page is out: the first typed move would otherwise wait for this."""
    await asyncio.sleep(_COMPILE_AFTER_S)
    for rule in ("said_move", "yes", "no", *Topic):
        await asyncio.to_thread(GRAMMAR.begins, rule, ())


class Node:
    _club: Club
    _cluster: Cluster

    def __init__(self, settings: Settings) -> None:
        self._settings, self._staff = settings, Staff(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._cluster.serve(self._club.app, scope, receive, send)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Raises if it cannot start. Once it has, it recovers from whatever fails."""
        opened = asyncio.Event()
        async with self._staff.at_work():
            running = asyncio.create_task(self._keep_open(opened))
            running.add_done_callback(lambda _: opened.set())
            await opened.wait()
            if running.done():
                running.result()
            await self._club.greet_the_host()
            collecting = keep_collecting(lambda: len(self._club.sockets))
            chores = (keep_time(self._on_stall), collecting, _compile_the_grammar())
            tasks = [running, *map(asyncio.create_task, chores)]
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                while not running.done():  # NATS's client can swallow a cancellation.
                    await asyncio.wait([running], timeout=_STOP_WITHIN_S)
                    running.cancel()

    def _on_stall(self, lost_ms: int) -> None:
        if lost_ms > _NOTICEABLE_MS:
            log.warning("The server stood still for %d ms, and so did the clocks.", lost_ms)
            self._club.hall.show_clocks()

    async def _keep_open(self, opened: asyncio.Event) -> None:
        complaint = ""
        while True:
            trouble: asyncio.Queue[str] = asyncio.Queue()
            try:
                async with self._open(trouble.put_nowait):
                    opened.set()
                    complaint = await trouble.get()
                    log.error("This node is giving up its games: %s", complaint)
            except (StorageError, broker.NoBus) as problem:
                if not opened.is_set():
                    raise
                if complaint != str(problem):
                    complaint = str(problem)
                    log.error("This node cannot rejoin the cluster yet: %s", problem)
                await asyncio.sleep(_REJOIN_EVERY_S)

    @asynccontextmanager
    async def _open(self, lose: Callable[[str], None]) -> AsyncIterator[None]:
        settings, name = self._settings, secrets.token_hex(6)
        async with AsyncExitStack() as stack:

            async def connect() -> Database:
                opened = await asyncio.to_thread(Database, settings.place, name)
                stack.push_async_callback(opened.close)
                return opened

            database = await connect()
            if settings.nats_url:
                from parlor.cluster.member import Member  # A single server never loads this.

                pulse, client = await connect(), await broker.connect(settings.nats_url, lose)
                cluster: Cluster = Member(name, database, pulse, client, lose)
            else:
                cluster = Cluster()
            club = Club(settings, self._staff, database, cluster)
            await stack.enter_async_context(cluster.joined(club.app))
            await stack.enter_async_context(club.open())
            self._club, self._cluster = club, cluster
            if not cluster.is_alone:
                print(f"This is node {name} of the cluster.", flush=True)
            yield
