import random

import chess
import psutil
import pytest

from parlor.bots import beginner
from parlor.bots.computer import moment, takes_a_draw
from parlor.bots.levels import LEVELS
from parlor.rules.game import Game
from parlor.rules.terms import Terms, TimeControl
from tests.support.club import Club, eventually, play, terms


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30", "a1a8"),
        ("4k3/p7/8/3q4/4P3/8/8/4K3 w - - 0 30", "e4d5"),
    ],
)
def test_the_beginner_sees_a_mate_in_one_and_a_hanging_queen(fen, move):
    assert {beginner.choose([], seed, LEVELS[3], fen) for seed in range(10)} == {move}


@pytest.mark.parametrize("seed", range(3))
def test_the_beginner_outplays_random_moves(seed):
    board, rng = chess.Board(), random.Random(seed)
    while not board.is_game_over() and board.ply() < 60:
        chosen = (
            beginner.choose([], rng.random(), LEVELS[2], board.fen())
            if board.turn
            else rng.choice(list(board.legal_moves)).uci()
        )
        board.push_uci(chosen)
    assert board.result() == "1-0" or beginner.material(board, chess.WHITE) > 500


def test_the_computer_moves_and_answers_every_offer(club):
    seat = club.computer_game(color="black")
    seat.until(lambda: seat.moves)
    seat.say("Nh6")
    seat.until(lambda: len(seat.moves) == 3)
    seat.say("draw")
    seat.hears("Your opponent declined the draw.")
    seat.say("take back")
    seat.until(lambda: len(seat.moves) == 1)
    seat.say("abort")
    assert seat.result() == (None, "aborted")
    seat.say("rematch")
    assert seat.until(lambda: seat.state["rematch"])


def test_it_takes_less_time_when_it_has_less_and_a_draw_only_when_it_should():
    rng, slow, hurried = (
        random.Random(0),
        Game(Terms("easy", None)),
        Game(Terms("easy", TimeControl(6, 0))),
    )
    assert (
        max(moment(hurried, rng) for _ in range(50))
        < 100
        < min(moment(slow, rng) for _ in range(50))
    )
    assert [takes_a_draw(*case) for case in ((-300, 20), (0, 20), (0, 80), (200, 80))] == [
        True,
        False,
        True,
        False,
    ]


def test_without_a_level_it_is_the_one_nearest_the_players_rating(club):
    offered = club.guest().get("/api/levels").json()
    nearest = min(offered, key=lambda level: abs(level["rating"] - 1200))
    assert club.computer_game().snapshot["black"]["name"] == f"Computer, level {nearest['number']}"
    assert [level["rating"] for level in offered] == sorted({level["rating"] for level in offered})


def test_a_hint_is_a_good_move_and_needs_both_players_agreement(club):
    for hints in (True, False):
        white, black = club.friend_game(hints=hints)
        play(white, black, "f3 e5 g4")
        black.say("hint")
        black.hears("Try queen to h4.") if hints else black.expect("refusal")


def stockfishes(club):
    return [
        p
        for p in psutil.Process(club.process.pid).children(recursive=True)
        if p.name() == "stockfish" and p.status() != "zombie"
    ]


def test_a_crashed_or_hung_engine_is_replaced_and_the_game_goes_on_across_a_restart(tmp_path):
    with Club(tmp_path, engine_workers=1) as club:
        seat = club.computer_game(level=5, color="black", clock=None)
        seat.until(lambda: seat.moves)
        for ply, (move, harm) in enumerate(
            (("a6", psutil.Process.kill), ("h6", psutil.Process.suspend)), 1
        ):
            [engine] = stockfishes(club)
            assert engine.nice() == 19
            harm(engine)
            seat.say(move)
            seat.until(lambda ply=ply: len(seat.moves) == 2 * ply + 1)
            assert [other.pid != engine.pid for other in stockfishes(club)] == [True]
        [engine] = stockfishes(club)
        seat.say("Rh7")
        seat.until(lambda: len(seat.moves) == 6)
        club.kill()
        eventually(lambda: not engine.is_running() or engine.status() == "zombie")
        club.start()
        seat = club.sit(seat.guest, seat.game)
        seat.until(lambda: len(seat.moves) == 7)


def test_without_stockfish_the_missing_levels_say_how_to_add_them(tmp_path):
    with Club(tmp_path, stockfish=tmp_path / "none") as club:
        guest = club.guest()
        assert [bool(level["missing"]) for level in guest.get("/api/levels").json()] == [
            False
        ] * 3 + [True] * 5
        assert (
            "install stockfish"
            in guest.post("/api/computer-games?level=4", json=terms()).json()["detail"]
        )
        assert (
            "from 1 to 8"
            in guest.post("/api/computer-games?level=9", json=terms()).json()["detail"]
        )
        seat = club.computer_game(color="black")
        seat.until(lambda: seat.moves)
