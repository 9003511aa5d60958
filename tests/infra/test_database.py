import asyncio
import sqlite3
from contextlib import closing

import pytest

from parlor.infra.database import Conflict, Database, StorageError


def player(name):
    return ("INSERT INTO players VALUES (?, ?, 0, 0)", (name, name))


def test_a_failed_write_is_undone_whole_and_spares_those_it_shared_a_flush_with(tmp_path):
    async def write_together():
        database = Database(tmp_path / "db")
        writes = [[player("a")], [player("b"), player("a")], [player("c")]]
        outcomes = await asyncio.gather(
            *(database.write(*w) for w in writes), return_exceptions=True
        )
        rows = await database.read("SELECT id FROM players ORDER BY id")
        await database.close()
        return [type(outcome) for outcome in outcomes], rows

    assert asyncio.run(write_together()) == ([type(None), Conflict, type(None)], [("a",), ("c",)])


def test_data_from_a_newer_version_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as newer:
        newer.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer Parlor"):
        Database(tmp_path / "db")
