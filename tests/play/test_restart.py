import random
import threading
import time
from contextlib import suppress

import chess
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.club import Club, eventually, play


@pytest.mark.parametrize("stop", [Club.kill, Club.stop])
def test_a_restart_keeps_the_game_and_charges_nobody(tmp_path, stop):
    with Club(tmp_path, grace_s=1) as club:
        white, black = club.friend_game()
        white.say("Qh5")
        play(white, black, "e4 e5")
        white.say("draw")
        black.until(lambda: black.question)
        clocks = [move["clock_ms"] for move in white.moves]
        workers = psutil.Process(club.process.pid).children()
        stop(club)
        eventually(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
        club.start()
        time.sleep(1.5)  # Longer than the grace, which must not run while nobody is back.
        white = club.sit(white.guest, white.game)
        assert (white.sans, white.moves[0]["words"], white.state["white"]["strikes"]) == (
            "e4 e5",
            "e4",
            1,
        )
        assert [white.state[color]["clock_ms"] for color in ("white", "black")] == clocks
        assert not white.state["clock_runs"]
        black = club.sit(black.guest, black.game)
        assert black.state["clock_runs"]
        assert black.until(lambda: black.question)["about"] == "draw"
        play(white, black, "Nf3")


def test_no_announced_move_is_lost_to_a_kill_in_the_thick_of_play(tmp_path):
    def keep_playing(white, black, rng):
        board = chess.Board()
        with suppress(ConnectionClosed):
            while not white.state["result"]:
                board.push(move := rng.choice(list(board.legal_moves)))
                play(white, black, move.uci())
                time.sleep(0.03)

    with Club(tmp_path) as club:
        games = [club.friend_game() for _ in range(12)]
        threads = [
            threading.Thread(target=keep_playing, args=(*seats, random.Random(n)))
            for n, seats in enumerate(games)
        ]
        for thread in threads:
            thread.start()
        eventually(lambda: sum(len(white.moves) for white, _ in games) > 200)
        club.kill()
        for thread in threads:
            thread.join()
        club.start()
        for seat in (seat for seats in games for seat in seats):
            assert club.sit(seat.guest, seat.game).sans.startswith(seat.sans)


def test_the_computer_answers_a_move_that_was_made_just_before_the_kill(tmp_path):
    with Club(tmp_path) as club:
        seat = club.computer_game()
        seat.say("e4")
        seat.until(lambda: seat.moves)
        club.kill()
        club.start()
        seat = club.sit(seat.guest, seat.game)
        assert seat.until(lambda: len(seat.moves) == 2)
