import random

import chess
import pytest

from parlor.bots import beginner


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30", "a1a8"),
        ("4k3/p7/8/3q4/4P3/8/8/4K3 w - - 0 30", "e4d5"),
    ],
)
def test_the_beginner_sees_a_mate_in_one_and_a_hanging_queen(fen, move):
    assert {beginner.choose([], seed, fen) for seed in range(10)} == {move}


@pytest.mark.parametrize("seed", range(3))
def test_the_beginner_outplays_random_moves(seed):
    board, rng = chess.Board(), random.Random(seed)
    while not board.is_game_over() and board.ply() < 60:
        chosen = (
            beginner.choose([], rng.random(), board.fen())
            if board.turn
            else rng.choice(list(board.legal_moves)).uci()
        )
        board.push_uci(chosen)
    assert board.result() == "1-0" or beginner.material(board, chess.WHITE) > 500


def test_the_computer_moves_and_answers_every_offer(club):
    seat = club.computer_game(color="black")
    seat.until(lambda: seat.moves)
    seat.say("Nf6")
    seat.until(lambda: len(seat.moves) == 3)
    seat.say("draw")
    seat.hears("Your opponent declined the draw.")
    seat.say("take back")
    seat.until(lambda: len(seat.moves) == 1)
    seat.say("abort")
    assert seat.result() == (None, "aborted")
    seat.send("rematch")
    assert seat.until(lambda: seat.state["rematch"])
