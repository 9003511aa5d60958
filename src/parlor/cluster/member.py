"""A node's time as one of a cluster, from joining it until it leaves, loses touch or is evicted.

No clock is shared. A node raises its beat in the database, and any other that sees the beat stand
still for `EVICT_AFTER` deletes its row. That frees its leases, and every write of its then fails.
"""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from nats.aio.client import Client
from nats.errors import Error
from starlette.types import ASGIApp, Receive, Scope, Send

from parlor.cluster.calls import Call, Calls
from parlor.cluster.leases import Leases
from parlor.cluster.tunnels import Tunnels
from parlor.cluster.wire import Wire
from parlor.infra import limits
from parlor.infra.broker import NoBus
from parlor.infra.cluster import Answer, Arguments, Cluster, Elsewhere, Shared
from parlor.infra.database import Database, StorageError, Unavailable
from parlor.infra.storage.postgres import evicting
from parlor.infra.time import now, steady

EVICT_AFTER = 3_000
_BEAT_EVERY_S = 0.25
_MAX_THING = 100


class Member(Cluster):
    is_alone = False

    def __init__(
        self,
        node: str,
        database: Database,
        pulse: Database,
        client: Client,
        lose: Callable[[str], None],
    ) -> None:
        """``pulse`` is for the beat alone, so that no slow query or lock can hold that up.

        ``lose`` is called, with the reason, when this node can no longer be sure of what it holds.
        """
        super().__init__()
        self._node, self._database, self._pulse, self._lose = node, database, pulse, lose
        self._wire = Wire(
            client, hashlib.sha256(f"bus {database.secret}".encode()).hexdigest()[:12]
        )
        self._leases, self._calls = Leases(database, node), Calls(self._wire, node)
        self._tunnels = Tunnels(self._wire, node, self._calls.is_alive)
        self._beats: dict[str, tuple[int, int]] = {}
        """Each node's, and when it was first seen."""
        self._spent = self.share(self._spend)

    @asynccontextmanager
    async def joined(self, app: ASGIApp) -> AsyncIterator[None]:
        database, beating = self._database, None
        try:
            try:
                await self._calls.listen()
                await self._tunnels.listen(app)
                await self._wire.check()
            except Error:
                raise NoBus("NATS is not answering.") from None
            await database.write(("INSERT INTO nodes VALUES (?, 0)", (self._node,)))
            database.fenced = self._pulse.fenced = True
            database.on_unavailable = lambda error: self._lose(str(error))
            await self._look_around()
            limits.RateLimit.on_spent = self._spent.tell_others
            beating = asyncio.create_task(self._keep_beating())
            yield
        finally:
            limits.RateLimit.on_spent = None
            if beating:
                beating.cancel()
            # Last in the queue, so that what was on its way is stored before others take over.
            with suppress(StorageError, TimeoutError):
                await asyncio.wait_for(
                    database.write(("DELETE FROM nodes WHERE id = ?", (self._node,))), 1
                )
            await self._tunnels.close()
            self._calls.chores.cancel()
            await self._wire.close()

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        await self._tunnels.serve(app, scope, receive, send)

    async def come_to(self, thing: str) -> None:
        stack, request = AsyncExitStack(), asyncio.current_task()
        holder = await stack.enter_async_context(self._leases.holder(thing[:_MAX_THING]))
        if holder != self._node or not request:
            await stack.aclose()
            raise Elsewhere(holder)
        request.add_done_callback(lambda _: self._calls.chores.start(stack.aclose()))

    @asynccontextmanager
    async def holding(self, thing: str) -> AsyncIterator[bool]:
        async with self._leases.holder(thing[:_MAX_THING]) as holder:
            yield holder == self._node

    def keep(self, kind: str, is_needed: Callable[[str], bool]) -> None:
        self._leases.needs.append((kind, is_needed))

    def is_due_here(self, thing: str) -> bool:
        return self._calls.node_for(thing) == self._node

    def share(
        self, function: Callable[[*Arguments], Awaitable[Answer]]
    ) -> Shared[*Arguments, Answer]:
        return Call(function, self._calls)

    async def all_answer(self) -> bool:
        return all(await asyncio.gather(*map(self._calls.is_alive, self._calls.nodes)))

    def publish(self, topic: str, message: str) -> None:
        self._wire.send(f"topic.{topic}", message.encode())

    @asynccontextmanager
    async def subscribed(
        self, topic: str, subscriber: Callable[[str], None]
    ) -> AsyncIterator[None]:
        stop = await self._wire.listen(
            f"topic.{topic}", lambda news: subscriber(news.data.decode())
        )
        try:
            yield
        finally:
            await stop()

    async def _spend(self, spending: limits.Spending) -> None:
        limits.RATES[spending[0]].take(*spending[1:])

    async def _keep_beating(self) -> None:
        beat = ("UPDATE nodes SET beat = beat + 1 WHERE id = ?", (self._node,))
        while True:
            self._tunnels.own_up()
            try:
                async with asyncio.timeout(EVICT_AFTER / 1_000):
                    # A node that nobody can reach must not keep its games.
                    await self._wire.check()
                    await self._pulse.write(beat)
                    await self._look_around()
                self._calls.chores.start(self._leases.release_unneeded())
            except (OSError, Error, Unavailable) as problem:
                return self._lose(str(problem) or "The database or NATS is not answering.")
            except StorageError:
                pass  # A deadlock, as when two nodes evict each other.
            await asyncio.sleep(_BEAT_EVERY_S)

    async def _look_around(self) -> None:
        asked, known = steady(), self._beats
        rows = await self._pulse.read("SELECT id, beat FROM nodes ORDER BY id")
        self._beats = {
            node: known[node] if node in known and known[node][0] == beat else (beat, now())
            for node, beat in rows
        }
        if self._node not in self._beats:
            raise Unavailable("This node has been evicted.")
        if silent := [
            (node, beat) for node, (beat, seen) in self._beats.items() if now() - seen > EVICT_AFTER
        ]:
            await self._pulse.write(*(step for node in silent for step in evicting(*node)))
            return await self._look_around()
        self._tunnels.end_all_but(self._beats, asked)
        if self._calls.nodes != list(self._beats):
            self._calls.nodes = list(self._beats)
            for notice in self.on_change:
                notice()
        return None
