"""The database, kept off the event loop. Writes that arrive together share one flush to the disk."""

import asyncio
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, groupby, islice
from operator import itemgetter
from queue import SimpleQueue
from typing import Any

from parlor.infra.storage import schema
from parlor.infra.storage.link import Conflict, Link, Statement, StorageError, Unavailable
from parlor.infra.storage.place import Place

__all__ = ["Conflict", "Database", "Statement", "StorageError", "Unavailable"]

CHECKING: Statement = ("UPDATE club SET checks = checks + 1", ())
_READERS = 4
"""So that a search through a large archive keeps nobody else waiting."""
_WHEN_CROWDED_EVERY_S, _CROWDED_FOR_S = 0.014, 0.25
"""A flush costs as much CPU as the move that it stores, so under load they are spaced out."""
_CLOSE_WITHIN_S = 1
_PLAIN_INSERT = re.compile(r"INSERT INTO \w+ VALUES (\([?, ]+\))")
_ROWS_A_STATEMENT = 64
_CLOSED = "The database is closed."

_Write = tuple[Sequence[Statement], asyncio.Future[None]]
_Read = tuple[Callable[[Link], list[Any]], asyncio.Future[list[Any]]]


def _together(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Rows for one table as one statement. After each, this thread must win the interpreter back from a busy loop."""
    for sql, alike in groupby(statements, itemgetter(0)):
        if not (plain := _PLAIN_INSERT.fullmatch(sql)):
            yield from alike
            continue
        while rows := [values for _, values in islice(alike, _ROWS_A_STATEMENT)]:
            yield sql + f", {plain[1]}" * (len(rows) - 1), list(chain(*rows))


class Database:
    """Its threads are daemons, so that a server which has hung cannot keep this process from ending."""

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
        self._reads: SimpleQueue[_Read | None] = SimpleQueue()
        self._writes: SimpleQueue[_Write | None] = SimpleQueue()
        self._unanswered: set[asyncio.Future[Any]] = set()
        self._closed = False
        jobs = (self._keep_writing, *[self._keep_reading] * _READERS)
        self._threads = [
            threading.Thread(target=self._work, args=(job,), daemon=True) for job in jobs
        ]
        for thread in self._threads:
            thread.start()

    async def read(self, sql: str, *values: object) -> list[Any]:
        rows: list[Any] = await self._ask(self._reads, lambda link: link.read(sql, values))
        return rows

    async def read_named(self, sql: str, *values: object) -> list[dict[str, Any]]:
        rows: list[Any] = await self._ask(
            self._reads, lambda link: link.read(sql, values, named=True)
        )
        return rows

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """Done once all of ``statements`` are on the disk. Writes are stored in the order of these calls."""
        return self._ask(self._writes, statements)

    async def check(self) -> None:
        """Raises unless it can be written to. A full disk can still be read."""
        # The fence itself writes, and to no row that other nodes wait for.
        await self.write(*[] if self.fenced else [CHECKING])

    async def close(self) -> None:
        self._closed = True
        self._writes.put(None)
        for _ in range(_READERS):
            self._reads.put(None)
        give_up_at = time.monotonic() + _CLOSE_WITHIN_S
        while any(thread.is_alive() for thread in self._threads) and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        await asyncio.sleep(0)
        self._settle([(answer, Unavailable(_CLOSED)) for answer in self._unanswered])

    def _ask(self, queue: SimpleQueue[Any], job: object) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        if self._closed:
            answer.set_exception(Unavailable(_CLOSED))
        else:
            self._unanswered.add(answer)
            queue.put((job, answer))
        return answer

    def _work(self, job: Callable[[], None]) -> None:
        job()
        if link := self._links.pop(threading.get_ident(), None):
            link.close()

    def _link(self) -> Link:
        link = self._links.get(thread := threading.get_ident())
        if link is None or link.is_broken:
            if link:
                self._links.pop(thread).close()
            link = self._links[thread] = self.place.connect(self._node)
        return link

    def _keep_reading(self) -> None:
        while read := self._reads.get():
            rows, answer = read
            try:
                self._answer([(answer, rows(self._link()))])
            except Exception as error:
                self._answer([(answer, error)])

    def _keep_writing(self) -> None:
        crowded_until = began = 0.0
        taken: list[_Write | None] = []
        while None not in taken:
            taken = [self._writes.get()]
            if began < crowded_until:
                time.sleep(max(0, began + _WHEN_CROWDED_EVERY_S - time.monotonic()))
            taken += [self._writes.get() for _ in range(self._writes.qsize())]
            began = time.monotonic()
            if len(taken) > 1:
                crowded_until = began + _CROWDED_FOR_S
            if group := [write for write in taken if write]:
                errors = self._commit([statements for statements, _ in group])
                self._answer(
                    [(answer, error) for (_, answer), error in zip(group, errors, strict=True)],
                    wrote=True,
                )

    def _commit(self, group: list[Sequence[Statement]]) -> list[Exception | None]:
        try:
            self._link().commit(_together(chain(*group)), self._node if self.fenced else None)
        except Unavailable as error:
            return [error] * len(group)
        except Exception as error:
            # One bad write must not fail those that only shared its flush.
            return [self._commit([one])[0] for one in group] if len(group) > 1 else [error]
        return [None] * len(group)

    def _answer(
        self, outcomes: Sequence[tuple[asyncio.Future[Any], object]], *, wrote: bool = False
    ) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            outcomes[0][0].get_loop().call_soon_threadsafe(self._settle, outcomes, wrote)

    def _settle(
        self, outcomes: Sequence[tuple[asyncio.Future[Any], object]], wrote: bool = False
    ) -> None:
        for answer, outcome in outcomes:
            self._unanswered.discard(answer)
            if wrote and isinstance(outcome, Unavailable):
                self.on_unavailable(outcome)
            if not answer.done():
                answer.set_exception(outcome) if isinstance(
                    outcome, Exception
                ) else answer.set_result(outcome)
