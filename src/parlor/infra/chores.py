"""Work that is set going from code that cannot wait for it."""

import asyncio
import logging
from collections.abc import Coroutine

from parlor.infra.database import StorageError

log = logging.getLogger(__name__)


class Chores:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, chore: Coroutine[None, None, None]) -> None:
        self._running.add(task := asyncio.create_task(chore))
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        try:
            if not task.cancelled():
                task.result()
        except StorageError as error:
            log.error("Something could not be stored: %s", error)
