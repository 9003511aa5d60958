"""Where a club is stored: in its data folder, or at a PostgreSQL URL."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from parlor.infra.storage.link import Link, StorageError, Unavailable
from parlor.infra.storage.sqlite import Sqlite

if TYPE_CHECKING:
    from parlor.infra.storage.postgres import Postgres

FILE = "parlor.sqlite3"
_CLAIM_EVERY_S = 0.5

log = logging.getLogger(__name__)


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
            (link := _postgres(self.url, "")).claim(shared=shared)
            done = threading.Event()
            keeping = threading.Thread(
                target=_keep_claiming, args=(self.url, link, shared, done), daemon=True
            )
            keeping.start()
            try:
                yield
            finally:
                done.set()
                keeping.join(1)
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


def _keep_claiming(url: str, link: "Postgres", shared: bool, done: threading.Event) -> None:
    """The claim goes with its connection, as when PostgreSQL restarts."""
    while not done.wait(_CLAIM_EVERY_S):
        try:
            if link.is_broken:
                (link := _postgres(url, "")).claim(shared=shared)
        except Unavailable:
            continue
        except StorageError as usurped:
            log.error("%s This one is stopping.", usurped)
            signal.raise_signal(signal.SIGTERM)
    link.close()


def _postgres(url: str, node: str) -> "Postgres":
    from parlor.infra.storage.postgres import (
        Postgres,  # Slow to load, and most clubs never need it.
    )

    return Postgres(url, node)
