"""Work that is set going from code that cannot wait for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from parlor.infra.database import StorageError

Answer = TypeVar("Answer")

log = logging.getLogger(__name__)


class Chores:
    def __init__(self) -> None:
        self._running: set[asyncio.Future[None]] = set()

    def start(self, chore: Awaitable[None]) -> None:
        self._running.add(task := asyncio.ensure_future(chore))
        task.add_done_callback(self._done)

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    def _done(self, task: asyncio.Future[None]) -> None:
        self._running.discard(task)
        try:
            if not task.cancelled():
                task.result()
        except StorageError as error:
            log.error("The database has failed: %s", error)


async def every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    """For as long as the server runs, whatever becomes of the database meanwhile."""
    while True:
        try:
            await chore()
        except StorageError as error:
            log.error("The database has failed: %s", error)
        await asyncio.sleep(seconds)


async def see_through(work: Awaitable[Answer]) -> Answer:
    """It goes on if the caller gives up, and its failure is then nobody's to hear of."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        raise
