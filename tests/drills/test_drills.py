import json
import random
import re

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.drills import mates
from parlor.drills.exercises import KnightRoute, Mate, Recall
from parlor.language.commands import Topic
from parlor.language.details import Details
from parlor.language.intent import Situation
from parlor.language.text import understand_text
from tests.support.club import next_of

pytestmark = pytest.mark.storage


def said(text):
    return understand_text(text, Situation(topics=(Topic.ANSWERS,))).intent.details


@given(st.integers(), st.integers(2, 4))
def test_a_knights_route_is_right_in_one_breath_or_square_by_square(seed, moves):
    whole, stepwise, astray = (KnightRoute(random.Random(seed), moves) for _ in range(3))
    start, goal = re.findall(r"[a-h][1-8]", whole.question)
    route = re.findall(r"[a-h][1-8]", whole.solution)
    assert (len(route), route[-1]) == (moves, goal)
    assert whole.mark(said(" ".join([start, *route]))).right
    assert [stepwise.mark(said(square)).right for square in route] == [None] * (moves - 1) + [True]
    assert astray.mark(said(goal)).right is False


@given(st.integers())
def test_the_right_answer_about_a_followed_game_is_what_stands_on_the_board(seed):
    board = chess.Board()
    recall = Recall(random.Random(seed), board, ["e2e4", "d7d5", "e4d5", "d8d5", "b1c3", "d5a5"])
    if square := re.search(r"on (..)\?", recall.question):
        piece = board.piece_at(chess.parse_square(square[1]))
        right = chess.piece_name(piece.piece_type) if piece else "nothing"
        assert recall.mark(said("king")).right is False
    else:
        right = " and ".join(re.findall(r"[a-h][1-8]", recall.solution))
        assert recall.mark(Details(squares=(chess.H5,))).right is False
    assert recall.mark(said(right)).right


@pytest.mark.parametrize("moves", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_a_generated_mate_takes_exactly_as_long_as_it_says(moves, seed):
    mate = Mate(mates.generate(moves, seed), moves)
    assert mate.board.is_valid()
    marks = [
        mate.play(mates.mating_moves(mate.board, left)[0].uci()).right
        for left in range(moves, 0, -1)
    ]
    assert (marks, mate.board.is_checkmate()) == ([None] * (moves - 1) + [True], True)


def test_pieces_can_always_be_scattered():
    rng = random.Random(0)
    assert all(mates._scattered(rng).king(chess.WHITE) is not None for _ in range(10_000))


def test_progress_is_kept(club):
    guest = club.guest()
    socket = club.socket(guest, "/ws/drills/colours")
    for right in (True, True, False, True):
        square = chess.parse_square(next_of(socket, "posed")["question"][-3:-1])
        is_dark = (square % 8 + square // 8) % 2 == 0
        socket.send(json.dumps({"type": "typed", "text": "dark" if is_dark == right else "light"}))
    next_of(socket, "posed")
    assert guest.get("/api/drills").json()[0] == {
        "drill": "colours",
        "tries": 4,
        "right": 3,
        "streak": 1,
        "best": 2,
    }


@pytest.mark.parametrize("drill", ["routes", "follow", "mate_in_one", "mate_in_two"])
def test_skipping_tells_the_answer_and_asks_again(club, drill):
    socket = club.socket(club.guest(), f"/ws/drills/{drill}")
    next_of(socket, "tell")
    socket.send(json.dumps({"type": "typed", "text": "I don't know"}))
    posed, lines = next_of(socket, "posed"), next_of(socket, "tell")["lines"]
    assert re.search(r"[a-h][1-8]", lines[0]["text"])
    assert (lines[-1]["text"], posed["progress"]["tries"]) == (posed["question"], 1)
