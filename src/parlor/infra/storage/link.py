"""One blocking connection to either database. Queries are written once, with ``?`` or ``?1``."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

Statement = tuple[str, Sequence[object]]


class StorageError(Exception):
    """The message is for the host, and holds nothing that was being stored."""


class Conflict(StorageError):
    """Nothing was stored: the write would break a key, as when somebody else got there first."""


class Unavailable(StorageError):
    """The disk or the server has failed. A write that was on its way may or may not be stored."""


class Link(ABC):
    name: str
    """Where it leads, with no password."""

    @property
    def is_broken(self) -> bool:
        return False

    @abstractmethod
    def read(
        self, sql: str, values: Sequence[object] = (), *, named: bool = False
    ) -> list[Any]: ...

    @abstractmethod
    def commit(self, statements: Iterable[Statement], node: str | None = None) -> None:
        """All or nothing. With ``node``, nothing unless that is still one of the cluster."""

    @abstractmethod
    def run(self, script: str) -> None:
        """Change the schema, in one transaction."""

    @abstractmethod
    def migrating(self) -> AbstractContextManager[None]:
        """Keeps nodes that start together from all doing it."""

    @abstractmethod
    def parts(self) -> set[str]:
        """The name of every table, index and trigger, and ``table.column`` for every column."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[object]:
        """A transaction, in which the database holds still."""

    @abstractmethod
    def every_row(self, table: str) -> Iterator[Sequence[Any]]: ...

    @abstractmethod
    def fill(self, table: str, width: int, rows: Iterable[Sequence[Any]]) -> None:
        """Replace its rows, inside a `snapshot`."""

    @abstractmethod
    def close(self) -> None: ...
