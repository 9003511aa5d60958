"""Processes for work that would stall the event loop. They are replaced when they die or hang."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from parlor.infra.chores import see_through
from parlor.infra.time import now

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

log = logging.getLogger(__name__)


PATIENCE_S = 5
"""How long a socket may wait for a worker. It answers no pings meanwhile."""


class Overloaded(Exception):
    """The job was not done: the queue is full, or no worker lived to finish it."""


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class _Worker:
    def __init__(self, niceness: int) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.pool = ProcessPoolExecutor(1, spawn, _begin, (niceness,))
        others = set(multiprocessing.active_children())
        self.pool.submit(int)  # The pool starts its process for the first job.
        [self._process] = set(multiprocessing.active_children()) - others

    def stop(self, *, wait: bool = False) -> None:
        self._process.kill()
        self.pool.shutdown(wait=wait, cancel_futures=True)


class Workers:
    def __init__(
        self, count: int, *, max_waiting: int, niceness: int = 0, patience_s: float = 30
    ) -> None:
        self._niceness, self._patience_s, self._max_waiting = niceness, patience_s, max_waiting
        self._all: set[_Worker] = set()
        self._free: asyncio.Queue[_Worker | None] = asyncio.LifoQueue()
        """``None`` for one that has not been needed yet, and so takes no memory."""
        for _ in range(count):
            self._free.put_nowait(None)
        self._waiting = 0

    @property
    def idle(self) -> bool:
        """Whether a job would start at once."""
        return self._free.qsize() > self._waiting

    async def run(
        self, job: Callable[[*Arguments], Answer], *arguments: *Arguments
    ) -> tuple[Answer, int]:
        """The job's answer, and the milliseconds that it waited for a worker."""
        if self._waiting >= self._max_waiting:
            raise Overloaded
        self._waiting += 1
        # A caller that gives up must not free a worker that is still busy with its job.
        return await see_through(self._run(job, arguments))

    def close(self) -> None:
        for worker in self._all:
            worker.stop(wait=True)  # Or Python's exit can trip over a pool that is closing.

    async def _run(
        self, job: Callable[[*Arguments], Answer], arguments: tuple[*Arguments]
    ) -> tuple[Answer, int]:
        asked = now()
        worker = await self._free.get()
        self._waiting -= 1
        try:
            for _ in range(2):
                worker = worker or self._start()
                waited = now() - asked
                try:
                    answer = asyncio.wrap_future(worker.pool.submit(job, *arguments))
                    return await asyncio.wait_for(answer, self._patience_s), waited
                except (BrokenProcessPool, TimeoutError):
                    log.warning("A worker process died or hung, and is being replaced.")
                    worker.stop()
                    self._all.remove(worker)
                    worker = None
            raise Overloaded
        finally:
            self._free.put_nowait(worker)

    def _start(self) -> _Worker:
        self._all.add(fresh := _Worker(self._niceness))
        return fresh
