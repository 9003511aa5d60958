import socket
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from parlor.infra.database import Database
from parlor.infra.storage.place import Place
from tests.support.arena import create_arena
from tests.support.club import PARLOR, Club, account, play, terms
from tests.support.room import open_room
from tests.support.services import PASSWORD

PGN = '[White "Zoë"]\n[Black "Ōtani"]\n\n1. e4 e5 *\n'


def furnish(club):
    """Two members with a finished rated game, an unfinished one, and more."""
    host, friend = club.member(), club.member()
    play(*club.friend_game(host, friend, rated=True), "f3 e5 g4 Qh4")
    live = club.friend_game(host, friend)
    play(*live, "e4")
    host.post("/api/imports", content=PGN).raise_for_status()
    host.post("/api/challenges", json={"name": friend.name, "choice": terms()})
    open_room(host), create_arena(host)
    return live


def plays_on(club, people, game, data):
    browsers = [club.stranger() for _ in people]
    for browser, (name, cookies) in zip(browsers, people, strict=True):
        browser.name, browser.cookies = name, cookies
    assert browsers[0].get("/api/me/data").json() == data
    assert account(club.signed_in(browsers[1]))["member"]
    play(*(club.sit(browser, game) for browser in browsers), "e5")


@pytest.fixture
def folders(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    return tmp_path / "old", tmp_path / "new"


def test_a_club_moves_to_postgres_whole_and_its_live_backup_restores_to_sqlite(folders, services):
    old, new = folders
    with Club(old) as club:
        seats, url = furnish(club), services.postgres.new_database()
        data = seats[0].guest.get("/api/me/data").json()
        browsers = [(seat.guest.name, dict(seat.guest.cookies)) for seat in seats]
        moved = Club(old, database_url=url)
        assert "Another Parlor is already using" in moved.cli("move-to-postgres")
    assert "3 games" in moved.cli("move-to-postgres")
    assert "already holds a club" in moved.cli("move-to-postgres")
    with moved:
        assert "Another Parlor is already using" in moved.cli("serve", "--port", "9")
        assert "3 games" in moved.cli("backup", new / "club.backup")
        plays_on(moved, browsers, seats[0].game, data)
    assert "3 games" in Club(new).cli("restore", new / "club.backup")
    with Club(new) as restored:
        plays_on(restored, browsers, seats[0].game, data)
    assert (new / "club.backup").stat().st_mode & 0o077 == 0


def test_a_backup_taken_during_play_is_of_one_moment(folders):
    old, new = folders
    with Club(old) as club:
        members, done = (club.member(), club.member()), threading.Event()

        def keep_playing():
            while not done.wait(0.05):
                seats = club.friend_game(*members, rated=True)
                play(*seats, "f3 e5 g4 Qh4")
                for seat in seats:
                    seat.socket.close()

        play(*club.friend_game(*members, rated=True), "f3 e5 g4 Qh4")
        (playing := threading.Thread(target=keep_playing)).start()
        assert "The club is in" in club.cli("backup", new / "club.backup")
        done.set()
        playing.join()
        assert "already exists" in club.cli("backup", new / "club.backup")
        assert "Another Parlor" in club.cli("restore", new / "club.backup")
    with closing(sqlite3.connect(new / "club.backup")) as backup:
        [[ended, changes]] = backup.execute(
            "SELECT count(ended_at), (SELECT count(*) FROM rating_changes) FROM games"
        )
        assert changes == 2 * ended > 0
        assert backup.execute("PRAGMA foreign_key_check").fetchall() == []


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"", "holds no club"), (b"1. e4 e5 " * 99, "not a database"), (None, "malformed")],
)
def test_a_file_that_is_no_backup_is_refused_and_leaves_the_folder_usable(folders, content, said):
    old, new = folders
    club = Club(new)
    if content is None:
        Club(old).data.mkdir()
        Database(Place(old / "data"))
        Club(old).cli("backup", old / "whole")
        content = (old / "whole").read_bytes()[:60_000]
    (new / "file").write_bytes(content)
    assert said in club.cli("restore", new / "file")


@pytest.mark.parametrize("on_postgres", [False, True])
def test_migrate_checks_and_mends_the_indexes_and_refuses_a_newer_club(
    tmp_path, services, on_postgres
):
    club = Club(
        tmp_path, **{"database_url": services.postgres.new_database()} if on_postgres else {}
    )
    if on_postgres:
        assert "at version 0 of" in club.cli("migrate", "--check")
    else:
        assert "There is no club" in club.cli("migrate")
        club.data.mkdir()
        (club.data / "parlor.sqlite3").touch()
    assert "with every table and index" in club.cli("migrate")
    club.sql("DROP INDEX leaderboard")
    assert "lacks leaderboard. Run parlor migrate." in club.cli("migrate", "--check")
    assert "with every table and index" in club.cli("migrate")
    club.sql("UPDATE club SET version = 99")
    for command in ("migrate", "serve"):
        assert "newer Parlor" in club.cli(command)


def doctor(club):
    command = [*PARLOR, "doctor", "--data", club.data, "--port", str(club.port)]
    done = subprocess.run(command, env=club.env, cwd=club.folder, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    assert PASSWORD not in done.stdout + done.stderr
    lines = (line.split(maxsplit=2) for line in done.stdout.splitlines())
    return done.returncode, {name: f"{verdict} {text}" for verdict, name, text in lines}


def test_the_doctor_finds_nothing_wrong_with_a_working_cluster(tmp_path, models, services):
    status, found = doctor(Club(tmp_path, services=services, model_dir=models))
    assert (status, [name for name, text in found.items() if not text.startswith("ok")]) == (
        0,
        ["HTTPS"],
    )


def test_the_doctor_says_how_to_fix_each_fault(tmp_path):
    club = Club(
        tmp_path,
        model_dir=tmp_path,
        stockfish="/bin/true",
        database_url=f"postgresql://parlor:{PASSWORD}@127.0.0.1:9/parlor",
        nats_url=f"nats://parlor:{PASSWORD}@127.0.0.1:9",
        public_url="https://127.0.0.1:9",
    )
    with socket.create_server(("127.0.0.1", club.port)) as taken:
        threading.Thread(target=lambda: taken.accept()[0].close(), daemon=True).start()
        status, found = doctor(club)
    cures = {
        "Model": "Copy it there",
        "Engine": "Install Stockfish again",
        "Database": "Check that it is running",
        "Bus": "PARLOR_NATS_URL",
        "Port": "Try another --port",
        "HTTPS": "Check its DNS record",
    }
    assert status == 1
    for name, cure in cures.items():
        assert found[name].startswith("FAIL")
        assert cure in found[name]
