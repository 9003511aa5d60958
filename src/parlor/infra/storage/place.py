"""Where a club is stored: in its data folder, or at a PostgreSQL URL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from parlor.infra.storage.link import Link, StorageError
from parlor.infra.storage.sqlite import Sqlite

if TYPE_CHECKING:
    from parlor.infra.storage.postgres import Postgres

FILE = "parlor.sqlite3"


@dataclass(frozen=True)
class Place:
    folder: Path
    url: str | None = field(default=None, repr=False)

    def connect(self, node: str = "") -> Link:
        return _postgres(self.url, node) if self.url else Sqlite(self.folder / FILE)

    def check_has_a_club(self) -> None:
        if not (self.url or (self.folder / FILE).exists()):
            raise StorageError(f"There is no club in {self.folder}. Name its folder with --data.")

    @contextmanager
    def claimed(self, *, shared: bool = False) -> Iterator[None]:
        """Two servers that knew nothing of each other would each resume the same games."""
        if self.url:
            with closing(_postgres(self.url, "")) as link:
                link.claim(shared=shared)
                yield
            return
        from filelock import FileLock, Timeout

        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held = FileLock(self.folder / "lock", blocking=False).acquire()
            (self.folder / FILE).touch(0o600)
        except Timeout:
            raise StorageError(f"Another Parlor is already using {self.folder}.") from None
        except OSError as error:
            raise StorageError(
                f"{self.folder} cannot be the data folder: {error.strerror}."
            ) from error
        with held:
            yield


def _postgres(url: str, node: str) -> "Postgres":
    from parlor.infra.storage.postgres import (
        Postgres,  # Slow to load, and most clubs never need it.
    )

    return Postgres(url, node)
