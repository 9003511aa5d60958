"""A club in one file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from parlor.infra.storage.link import Conflict, Link, Statement, StorageError, Unavailable

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Sqlite(Link):
    def __init__(self, path: Path | str, *, read_only: bool = False) -> None:
        self.name = str(path)
        with self._explained():
            self._connection = sqlite3.connect(
                f"{Path(path).resolve().as_uri()}?mode=ro" if read_only else path,
                isolation_level=None,
                check_same_thread=False,
                uri=read_only,
            )
            for pragma in () if read_only else _PRAGMAS:
                self._connection.execute(f"PRAGMA {pragma}")
        self._connection.create_function("folded", 1, str.casefold, deterministic=True)

    def read(self, sql: str, values: Sequence[object] = (), *, named: bool = False) -> list[Any]:
        with self._explained():
            cursor = self._connection.execute(sql, values)
            if not named:
                return cursor.fetchall()
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def commit(self, statements: Iterable[Statement], node: str | None = None) -> None:
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            for statement in statements:
                self._connection.execute(*statement)

    def run(self, script: str) -> None:
        with self._explained(), self._connection:
            self._connection.executescript(f"BEGIN IMMEDIATE; {script}")

    def migrating(self) -> AbstractContextManager[None]:
        return nullcontext()

    def parts(self) -> set[str]:
        query = """SELECT name FROM sqlite_master WHERE sql IS NOT NULL UNION ALL
            SELECT one.name || '.' || its.name FROM sqlite_master one, pragma_table_info(one.name) its"""
        return {name for [name] in self.read(query)}

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._explained(), self._connection:
            self._connection.execute("BEGIN")
            yield

    def every_row(self, table: str) -> Iterator[Sequence[Any]]:
        with self._explained():
            yield from self._connection.execute(f"SELECT * FROM {table}")

    def fill(self, table: str, width: int, rows: Iterable[Sequence[Any]]) -> None:
        self._connection.execute(f"DELETE FROM {table}")
        self._connection.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * width)})", rows)

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise Conflict(str(error)) from None
        except (sqlite3.Error, OverflowError, UnicodeError) as error:
            kind = Unavailable if isinstance(error, sqlite3.OperationalError) else StorageError
            raise kind(f"{self.name}: {error}.") from None
