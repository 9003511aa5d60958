"""`parlor backup`, `restore`, `move-to-postgres` and `migrate`."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from parlor.infra.storage import schema
from parlor.infra.storage.copying import copy
from parlor.infra.storage.link import StorageError
from parlor.infra.storage.place import FILE, Place
from parlor.infra.storage.sqlite import Sqlite


def _report(counts: dict[str, int], where: object) -> None:
    games, rows = counts["games"] + counts["imports"], sum(counts.values())
    print(f"The club is in {where}: {games:,} games, {rows:,} rows in all.")


def backup(place: Place, file: Path) -> None:
    """The file holds password hashes and the key that signs cookies, so only its owner can read it."""
    place.check_has_a_club()
    if file.exists():
        raise StorageError(f"{file} already exists. Name a new file.")
    if not file.parent.is_dir():
        raise StorageError(f"There is no folder {file.parent}.")
    with TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
        (draft := Path(folder) / FILE).touch(0o600)
        with closing(place.connect()) as source, closing(Sqlite(draft)) as target:
            target.read("PRAGMA journal_mode=DELETE")  # One file, which can be read from anywhere.
            counts = copy(source, target)
        draft.rename(file)
    _report(counts, file)


def restore(file: Path, place: Place) -> None:
    with closing(Sqlite(file, read_only=True)) as source:
        if source.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise StorageError(f"{file} is damaged.")
        with place.claimed(), closing(place.connect()) as target:
            _report(copy(source, target), target.name)


def move(place: Place) -> None:
    if not place.url:
        raise StorageError("Set PARLOR_DATABASE_URL to the database that the club is moving to.")
    (old := Place(place.folder)).check_has_a_club()
    with old.claimed():
        restore(old.folder / FILE, place)
    print(f"{old.folder} is as it was, and is not used while PARLOR_DATABASE_URL is set.")


def migrate(place: Place, *, only_check: bool) -> str:
    place.check_has_a_club()
    with closing(place.connect()) as link:
        if not only_check:
            schema.migrate(link)
            schema.mend(link)
        if (version := schema.version(link)) < schema.VERSION:
            raise StorageError(
                f"{link.name} is at version {version} of {schema.VERSION}. Run parlor migrate."
            )
        if missing := schema.missing(link):
            cure = "Run parlor migrate." if only_check else "Restore a backup."
            raise StorageError(f"{link.name} lacks {', '.join(missing[:10])}. {cure}")
        return f"{link.name} is at version {version}, with every table and index."
