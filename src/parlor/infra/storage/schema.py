"""The numbered files in ``migrations``. The club's ``version`` counts those that have been applied."""

import secrets
from contextlib import closing
from importlib.resources import files

from parlor.infra.storage.link import Link, StorageError
from parlor.infra.storage.sqlite import Sqlite

_SCRIPTS = sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda file: file.name)
VERSION = len(_SCRIPTS)


def version(link: Link) -> int:
    """Zero for an empty database. Raises for one that this Parlor must leave alone."""
    parts = link.parts()
    if "club.version" not in parts:
        if parts & {"players", "games", "club"}:
            raise StorageError(
                f"{link.name} holds other tables, or a club from before the first release."
            )
        return 0
    [[found]] = link.read("SELECT version FROM club")
    if found > VERSION:
        raise StorageError(f"{link.name} was written by a newer Parlor. Upgrade Parlor to open it.")
    return int(found)


def migrate(link: Link, target: int = VERSION) -> None:
    with link.migrating():
        for number in range(version(link) + 1, target + 1):
            script = _SCRIPTS[number - 1].read_text("utf-8")
            link.run(
                f"""{script}; UPDATE club SET version = {number};
                UPDATE club SET secret = '{secrets.token_hex(32)}' WHERE secret = ''"""
            )


def pattern(of_version: int = VERSION) -> closing[Sqlite]:
    """An empty club, as it ought to be."""
    migrate(link := Sqlite(":memory:"), of_version)
    return closing(link)


def missing(link: Link) -> list[str]:
    with pattern(version(link)) as right:
        return sorted(right.parts() - link.parts())


def mend(link: Link) -> None:
    """Make missing indexes and triggers again. What a missing table or column held cannot be."""
    query = "SELECT name, sql FROM sqlite_master WHERE type IN ('index', 'trigger')"
    with pattern() as right:
        scripts = dict(right.read(query))
    if set(lacking := missing(link)) <= scripts.keys():
        for part in lacking:
            # PostgreSQL keeps an index whose making failed, as one that is never used.
            link.run(f"DROP INDEX IF EXISTS {part}; {scripts[part]};")
