"""The one folder that holds everything a club stores."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from parlor.infra.database import StorageError


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Two servers on one folder would each resume the same games."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        held = FileLock(folder / "lock", blocking=False).acquire()
    except Timeout:
        raise StorageError(f"Another Parlor is already using {folder}.") from None
    except OSError as error:
        raise StorageError(f"{folder} cannot be the data folder: {error.strerror}.") from error
    with held:
        yield


def write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by the host's account alone."""
    draft = path.with_suffix(".part")
    draft.touch(0o600)
    draft.write_bytes(content)
    draft.replace(path)


def secret(folder: Path) -> str:
    """The key that signs cookies. It is kept, so that players are still known after a restart."""
    path = folder / "secret"
    if not path.exists():
        write_private(path, secrets.token_hex(32).encode())
    return path.read_text("ascii")
