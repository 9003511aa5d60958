"""One server, and what can go wrong around it."""

import asyncio
import resource
import socket
import sys
import time

import psutil

from parlor.infra.connection import Connection
from tests.support.club import Club, free_port, play
from tests.support.services import Services

WITH_A_WALL_CLOCK_TO_SET = """
import pathlib, time
real = time.time_ns
time.time_ns = lambda: real() + 10**9 * int(pathlib.Path("jump").read_text() or 0)
time.time = lambda: time.time_ns() / 1e9
from parlor.cli import app
app()
"""


def test_a_full_disk_stops_the_game_with_nobody_flagged_until_there_is_room(tmp_path):
    with Club(tmp_path) as club:
        white, black = club.friend_game(clock=(2, 0))
        play(white, black, "e4 e5")
        server = psutil.Process(club.process.pid)
        # Past the log's size, and short of the database's.
        server.rlimit(resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
        white.say("Nf3")
        assert "could not be saved" in white.expect("refusal")["reason"]
        black.hears("cannot save moves just now")
        time.sleep(3)
        ready = club.get("/ready")
        assert (ready.status_code, ready.json()["database"]) == (503, "down")
        assert club.stranger().put("/api/me", json={"name": "Late"}).status_code == 503
        server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        white.hears("can save moves again")
        play(white, black, "d4")
        assert (black.sans, black.state["result"]) == ("e4 e5 d4", None)
        club.until_ready()


def test_one_server_on_postgres_rides_out_its_restart_on_the_same_sockets(tmp_path):
    with (
        Services() as services,
        Club(tmp_path, database_url=services.postgres.new_database()) as club,
    ):
        white, black = club.friend_game()
        play(white, black, "e4")
        services.postgres.kill()
        black.say("e5")
        assert "could not be saved" in black.expect("refusal")["reason"]
        assert white.guest.get("/api/games").status_code == 503
        services.postgres.start()
        black.hears("can save moves again")
        play(white, black, "c5")
        assert white.guest.get("/api/games").is_success
        assert "Another Parlor is already using" in club.cli("serve", "--port", str(free_port()))


def test_a_write_that_was_stored_though_it_seemed_to_fail_is_found_and_shown(tmp_path):
    with Club(tmp_path) as club:
        white, black = club.friend_game()
        stored = '{"type": "moved", "uci": "e2e4", "clock": null, "input": "typed"}'
        club.sql("INSERT INTO events VALUES (?, 3, 0, ?, NULL, NULL)", white.game, stored)
        white.say("d4")
        black.until(lambda: black.sans == "e4")
        white.until(lambda: white.sans == "e4")
        play(white, black, "e5")


def test_a_frozen_server_charges_the_time_to_nobody(tmp_path):
    with Club(tmp_path) as club:
        white, black = club.friend_game(clock=(2, 0))
        club.freeze()
        time.sleep(3)
        club.thaw()
        play(white, black, "e4")
        assert white.moves[0]["clock_ms"] > 1_000


def test_a_wall_clock_that_jumps_moves_no_chess_clock_and_signs_nobody_out(tmp_path):
    (jump := tmp_path / "jump").write_text("0")
    with Club(tmp_path, command=(sys.executable, "-c", WITH_A_WALL_CLOCK_TO_SET)) as club:
        white, black = club.friend_game(club.member(), club.member(), rated=True)
        for seconds, moves in ((86_400 * 3, "f3 e5"), (-86_400 * 3, "g4 Qh4")):
            jump.write_text(str(seconds))
            play(white, black, moves)
            assert white.guest.get("/api/me").json()["account"]
        assert all(move["clock_ms"] > 595_000 for move in white.moves)
        assert white.state["black"]["new_rating"]["value"] == 1362
        jump.write_text("0")
        assert white.guest.get(f"/api/games/{white.game}").is_success


def test_when_both_lines_go_dead_together_nobody_forfeits(tmp_path):
    with Club(tmp_path, grace_s=0.5) as club:
        seats = club.friend_game(clock=(2, 0))
        time.sleep(0.7)
        for seat in seats:
            seat.socket.socket.shutdown(socket.SHUT_RDWR)
        time.sleep(2)
        white, black = (club.sit(seat.guest, seat.game) for seat in seats)
        play(white, black, "e4")
        assert white.moves[0]["clock_ms"] < 1_400, "what was used before is not given back"


def test_a_socket_that_is_not_read_is_closed_and_slows_nobody():
    async def stall():
        frames, sent = asyncio.Queue(), []
        frames.put_nowait({"type": "websocket.connect"})

        async def send(message):
            sent.append(message)
            if message["type"] == "websocket.send":
                await asyncio.Future()

        async def keep_telling(connection):
            for number in range(1_000):
                connection.send(str(number))
                await asyncio.sleep(0)

        await Connection(frames.get, send).run(keep_telling)
        return [message.get("text", message.get("code")) for message in sent[1:]]

    assert asyncio.run(stall()) == ["0", 4408]
