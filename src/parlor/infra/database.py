"""SQLite, kept off the event loop. Writes that arrive together share one flush to the disk."""

import asyncio
import sqlite3
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import Any

FILE = "parlor.sqlite3"

_READERS = 4
"""So that a search through a large archive keeps nobody else waiting."""

Statement = tuple[str, Sequence[object]]


class StorageError(Exception):
    """Nothing of the write was stored."""


class Conflict(StorageError):
    """The write would break a key, as when somebody else got there first."""


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
    connection.create_function("casefold", 1, str.casefold, deterministic=True)
    return connection


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    scripts = sorted(files("parlor.infra").joinpath("migrations").iterdir(), key=lambda f: f.name)
    [version] = connection.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        raise StorageError(f"{path} was written by a newer Parlor. Upgrade Parlor to open it.")
    for number, script in enumerate(scripts[version:], version + 1):
        sql = script.read_text("utf-8")
        connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._writer = _connect(path)
            _migrate(self._writer, path)
        except sqlite3.Error as error:
            raise StorageError(f"{path} cannot be opened: {error}.") from error
        self._readers = [_connect(path) for _ in range(_READERS)]
        self._thread = threading.local()
        self._writing = ThreadPoolExecutor(1, "database-writer")
        self._reading = ThreadPoolExecutor(
            _READERS, "database-reader", self._take_reader, (list(self._readers),)
        )
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, sql: str, *values: object) -> list[Any]:
        return await self._fetch(sql, values, None)

    async def read_named(self, sql: str, *values: object) -> list[dict[str, Any]]:
        return [dict(row) for row in await self._fetch(sql, values, sqlite3.Row)]

    async def write(self, *statements: Statement) -> None:
        """Return once all of ``statements`` are on the disk, or raise with none of them there."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await asyncio.shield(stored)

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._writing.shutdown()
        self._reading.shutdown()
        for connection in (*self._readers, self._writer):
            connection.close()

    async def _fetch(
        self, sql: str, values: Sequence[object], row: type[sqlite3.Row] | None
    ) -> list[Any]:
        def rows() -> list[Any]:
            cursor: sqlite3.Cursor = self._thread.reader.cursor()
            cursor.row_factory = row
            return cursor.execute(sql, values).fetchall()

        return await asyncio.get_running_loop().run_in_executor(self._reading, rows)

    def _take_reader(self, free: list[sqlite3.Connection]) -> None:
        self._thread.reader = free.pop()

    async def _flush(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            errors = await asyncio.get_running_loop().run_in_executor(
                self._writing, self._commit, [statements for statements, _ in group]
            )
            for (_, stored), error in zip(group, errors, strict=True):
                if error is None:
                    stored.set_result(None)
                else:
                    kind = Conflict if isinstance(error, sqlite3.IntegrityError) else StorageError
                    stored.set_exception(kind(str(error)))
        self._flushing = None

    def _commit(self, group: list[Sequence[Statement]]) -> list[Exception | None]:
        try:
            with self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                for statements in group:
                    for statement in statements:
                        self._writer.execute(*statement)
        except Exception as error:
            # One bad write must not fail those that only shared its flush.
            return [self._commit([one])[0] for one in group] if len(group) > 1 else [error]
        return [None] * len(group)
