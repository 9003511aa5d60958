import asyncio
import json
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from parlor.infra.database import Conflict, Database, StorageError
from parlor.play import store


def player(name):
    return ("INSERT INTO players (id, name, created_at) VALUES (?, ?, 0)", (name, name))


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


def test_a_folder_of_the_first_format_opens_whole(tmp_path):
    events = [
        ({"type": "readied", "color": "white"}, None),
        ({"type": "readied", "color": "black"}, None),
        ({"type": "moved", "uci": "g1f3", "clock": None, "input": "voice"}, "knight f3"),
        ({"type": "slipped", "color": "white", "clock": None}, None),
        ({"type": "moved", "uci": "e2e4", "clock": None, "input": "voice"}, "e4"),
        ({"type": "moved", "uci": "e7e5", "clock": None, "input": "typed"}, "e5"),
    ]
    with closing(sqlite3.connect(tmp_path / "db")) as old, old:
        old.executescript((files("parlor.infra") / "migrations/0001_first_games.sql").read_text())
        old.executemany("INSERT INTO players VALUES (?, ?, 0, 0)", ["ww", "bb"])
        terms = '{"mode": "blindfold", "time_control": null}'
        old.execute("INSERT INTO games VALUES ('g', 'w', 'b', ?, 0, NULL, NULL, NULL)", [terms])
        for version, (event, words) in enumerate(events, 1):
            old.execute(
                "INSERT INTO events VALUES ('g', ?, 0, ?, ?)", (version, json.dumps(event), words)
            )
        old.execute("PRAGMA user_version = 1")

    async def reopen():
        database = Database(tmp_path / "db")
        _, game = await store.load(database, "g")
        added = await database.read(
            "SELECT mode, speaker FROM games, events WHERE words IS NOT NULL ORDER BY version"
        )
        await database.close()
        return [(ply.san, ply.words) for ply in game.plies], added

    plies, added = asyncio.run(reopen())
    assert plies == [("e4", "e4"), ("e5", "e5")]
    assert added == [("blindfold", "white"), ("blindfold", "white"), ("blindfold", "black")]
