import asyncio
from contextlib import closing

import pytest

from parlor.infra.database import Conflict, Database, StorageError, Unavailable
from parlor.infra.storage.place import Place
from parlor.infra.storage.postgres import evicting


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    on_postgres = request.param == "postgres"
    return Place(
        tmp_path,
        request.getfixturevalue("services").postgres.new_database() if on_postgres else None,
    )


def player(name):
    return ("INSERT INTO players (id, name, created_at) VALUES (?, ?, 0)", (name, name))


def using(place, work, node=""):
    async def run():
        database = Database(place, node)
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(run())


def test_a_failed_write_is_undone_whole_and_spares_those_it_shared_a_flush_with(place):
    async def write_together(database):
        writes = [[player("0")], [player("a")], [player("b"), player("a")], [player("c")]]
        outcomes = await asyncio.gather(
            *(database.write(*w) for w in writes), return_exceptions=True
        )
        return [type(outcome) for outcome in outcomes[1:]], await database.read(
            "SELECT id FROM players ORDER BY id"
        )

    assert using(place, write_together) == (
        [type(None), Conflict, type(None)],
        [("0",), ("a",), ("c",)],
    )


def test_a_value_that_cannot_be_sent_stores_nothing_of_its_write(place):
    async def write(database):
        with pytest.raises(StorageError):
            await database.write(player("a"), player("\ud800"))
        await database.write(player("b"))
        return await database.read("SELECT id FROM players")

    assert using(place, write) == [("b",)]


def test_data_from_a_newer_version_is_left_alone(place):
    using(place, lambda database: database.write(("UPDATE club SET version = 99", ())))
    with pytest.raises(StorageError, match="newer Parlor"):
        Database(place)


def test_text_sorts_and_is_searched_alike_in_both(place):
    names = ["_x", "Zoe", "adam", "-y", "Straße", "ΟΔΟΣ", "100% ?1", "b\0\uffff0"]

    async def search(database):
        await database.write(*map(player, names))
        query = "SELECT name FROM players WHERE instr(folded(name), folded(?)) > 0 ORDER BY id"
        return [
            [name for [name] in await database.read(query, part)]
            for part in ("", "STRASS", "οσ", "%", "\0")
        ]

    assert using(place, search) == [
        sorted(names),
        ["Straße"],
        ["ΟΔΟΣ"],
        ["100% ?1"],
        ["b\0\uffff0"],
    ]


def test_an_error_never_quotes_what_was_being_stored(place):
    with pytest.raises(Conflict) as refused:
        using(place, lambda database: database.write(player("knight f3"), player("knight f3")))
    assert "knight" not in str(refused.value)


def test_an_evicted_node_can_write_nothing_though_it_froze_inside_a_transaction(services, tmp_path):
    place = Place(tmp_path, services.postgres.new_database())

    async def evict(stale):
        await stale.write(("INSERT INTO nodes VALUES ('stale', 7)", ()))
        stale.fenced = True
        await stale.write(player("before"))
        with closing(place.connect("stale")) as frozen, closing(place.connect("other")) as other:
            frozen.read("SELECT 1")
            with pytest.raises(Unavailable), frozen.snapshot():  # noqa: PT012
                frozen.read("SELECT as_node('stale')")
                other.commit(evicting("stale", 6))
                assert other.read("SELECT id FROM nodes") == [("stale",)]
                other.commit(evicting("stale", 7))
                frozen.read("SELECT 1")
        for _ in range(2):
            with pytest.raises(Unavailable, match=r"no longer one of the cluster|terminat|closed"):
                await stale.write(player("after"))
        return await stale.read("SELECT id FROM players")

    assert using(place, evict, "stale") == [("before",)]
