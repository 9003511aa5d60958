"""The database, kept off the event loop. Writes that arrive together share one flush to the disk."""

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from queue import SimpleQueue
from typing import Any

from parlor.infra.storage import schema
from parlor.infra.storage.link import Conflict, Link, Statement, StorageError, Unavailable
from parlor.infra.storage.place import Place

__all__ = ["Conflict", "Database", "Statement", "StorageError", "Unavailable"]

CHECKING: Statement = ("UPDATE club SET checks = checks + 1", ())
_READERS = 4
"""So that a search through a large archive keeps nobody else waiting."""
_WHEN_CROWDED_EVERY_S, _CROWDED_FOR_S = 0.008, 0.25
"""A flush costs as much CPU as the move that it stores, so under load they are spaced out."""
_CLOSE_WITHIN_S = 2
_CLOSED = "The database is closed."

_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class Database:
    def __init__(self, place: Place, node: str = "") -> None:
        """Blocks while it brings the schema up to date."""
        self.place, self._node = place, node
        with closing(place.connect()) as link:
            schema.migrate(link)
            self.secret: str = link.read("SELECT secret FROM club")[0][0]
            """The key that signs cookies."""
        self.fenced = False
        """Once set, a write is stored only if the node is still one of the cluster."""
        self.on_unavailable: Callable[[StorageError], None] = lambda _: None
        self._links: dict[int, Link] = {}
        self._reading = ThreadPoolExecutor(_READERS, "database-reader")
        self._waiting: SimpleQueue[_Write | None] = SimpleQueue()
        self._closed = False
        self._writer = threading.Thread(
            target=self._keep_writing, name="database-writer", daemon=True
        )
        self._writer.start()

    async def read(self, sql: str, *values: object) -> list[Any]:
        return await self._fetch(lambda: self._link().read(sql, values))

    async def read_named(self, sql: str, *values: object) -> list[dict[str, Any]]:
        return await self._fetch(lambda: self._link().read(sql, values, named=True))

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """Done once all of ``statements`` are on the disk. Writes are stored in the order of these calls."""
        stored = asyncio.get_running_loop().create_future()
        if self._closed:
            stored.set_exception(Unavailable(_CLOSED))
        else:
            self._waiting.put((statements, stored))
        return stored

    async def check(self) -> None:
        """Raises unless it can be written to. A full disk can still be read."""
        # The fence writes, and to no shared row.
        await self.write(*[] if self.fenced else [CHECKING])

    async def close(self) -> None:
        def finish() -> None:
            self._writer.join()
            self._reading.shutdown()
            for link in self._links.values():
                link.close()

        if not self._closed:
            self._closed = True
            self._waiting.put(None)
            # A server that has hung must not keep a node from leaving it.
            (finishing := threading.Thread(target=finish, daemon=True)).start()
            await asyncio.to_thread(finishing.join, _CLOSE_WITHIN_S)

    async def _fetch(self, rows: Callable[[], list[Any]]) -> list[Any]:
        if self._closed:
            raise Unavailable(_CLOSED)
        return await asyncio.get_running_loop().run_in_executor(self._reading, rows)

    def _link(self) -> Link:
        link = self._links.get(thread := threading.get_ident())
        if link is None or link.is_broken:
            if link:
                self._links.pop(thread).close()
            link = self._links[thread] = self.place.connect(self._node)
        return link

    def _keep_writing(self) -> None:
        crowded_until = began = 0.0
        while not self._closed or not self._waiting.empty():
            taken = [self._waiting.get()]
            if began < crowded_until:
                time.sleep(max(0, began + _WHEN_CROWDED_EVERY_S - time.monotonic()))
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            began = time.monotonic()
            if len(taken) > 1:
                crowded_until = began + _CROWDED_FOR_S
            if group := [write for write in taken if write]:
                errors = self._commit([statements for statements, _ in group])
                if not (loop := group[0][1].get_loop()).is_closed():
                    loop.call_soon_threadsafe(self._settle, group, errors)

    def _commit(self, group: list[Sequence[Statement]]) -> list[Exception | None]:
        try:
            self._link().commit(chain(*group), self._node if self.fenced else None)
        except Unavailable as error:
            return [error] * len(group)
        except Exception as error:
            # One bad write must not fail those that only shared its flush.
            return [self._commit([one])[0] for one in group] if len(group) > 1 else [error]
        return [None] * len(group)

    def _settle(self, group: list[_Write], errors: list[Exception | None]) -> None:
        for (_, stored), error in zip(group, errors, strict=True):
            if isinstance(error, Unavailable):
                self.on_unavailable(error)
            if not stored.cancelled():
                stored.set_exception(error) if error else stored.set_result(None)
