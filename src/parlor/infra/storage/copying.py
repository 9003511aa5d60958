"""Copying a whole club between any two databases. A backup is such a copy, in a SQLite file."""

from parlor.infra.storage import schema
from parlor.infra.storage.link import Link, StorageError

_OF_THE_MOMENT = ("nodes", "leases")
_TABLES = """SELECT name, (SELECT count(*) FROM pragma_table_info(one.name))
    FROM sqlite_master one WHERE type = 'table' ORDER BY rowid"""


def copy(source: Link, target: Link) -> dict[str, int]:
    """As it was at one moment, and whole or not at all. Returns how many rows each table has."""
    if not (version := schema.version(source)):
        raise StorageError(f"{source.name} holds no club.")
    if schema.version(target) and target.read("SELECT 1 FROM players WHERE NOT computer LIMIT 1"):
        raise StorageError(
            f"{target.name} already holds a club, which would be lost. Use an empty one."
        )
    if schema.version(target) > version:
        raise StorageError(f"{target.name} is set up for a later version. Use an empty one.")
    schema.migrate(target, version)
    with schema.pattern(version) as right:
        tables = [row for row in right.read(_TABLES) if row[0] not in _OF_THE_MOMENT]
    counts = {}
    with source.snapshot(), target.snapshot():
        for table, width in tables:
            target.fill(table, width, source.every_row(table))
            [[counts[table]]] = target.read(counting := f"SELECT count(*) FROM {table}")
            if source.read(counting) != [(counts[table],)]:
                raise StorageError(f"The {table} of {source.name} could not all be read.")
    schema.migrate(target)
    return counts
