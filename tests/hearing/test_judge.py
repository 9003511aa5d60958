from collections import Counter
from itertools import groupby, product

import chess
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.hearing.guesses import guesses
from parlor.hearing.judge import judge
from parlor.hearing.model import Head
from parlor.language.commands import Topic
from parlor.language.grammar import GRAMMAR
from parlor.language.intent import Ask, Ignore, Illegal, Play, Situation, Slip, Unclear
from parlor.language.words import FILES, PIECES, RANKS


def verdict(heard, **situation):
    chances = {tuple(words.split()): chance for words, chance in heard.items()}
    return judge(chances, Situation(chess.STARTING_FEN, **situation)).intent


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        ({"knight f three": 0.5, "knight to f three": 0.5}, Play("g1f3")),
        ({"d four": 0.6, "b four": 0.4}, Ask(("d2d4", "b2b4"))),
        ({"knight c three": 0.7, "knight e three": 0.3}, Play("b1c3")),
        ({"queen h five": 1.0}, Illegal("queen to h5", strike=True)),
        ({"queen h five": 0.9, "queen a five": 0.1}, Illegal("queen to h5", strike=False)),
        ({"e four": 0.15, "maybe e four": 0.85}, Ask(("e2e4",))),
        ({"abort": 0.5, "*": 0.5}, Unclear()),
        ({"* *": 0.999, "e four": 0.001}, Ignore()),
    ],
)
def test_belief_decides_between_playing_asking_and_refusing(heard, expected):
    assert verdict(heard) == expected


def test_a_draw_is_not_offered_on_a_word_that_may_have_been_withdraw():
    topics = (Topic.GAME, Topic.COMPANY)
    assert verdict({"draw": 0.9, "withdraw": 0.1}, topics=topics) == Unclear()
    assert verdict({"draw": 0.99, "withdraw": 0.01}, topics=topics).command == "offer_draw"


def test_a_sure_no_takes_the_move_back_though_the_rest_is_in_doubt():
    heard = {"no d four": 0.55, "no b four": 0.45}
    assert verdict(heard, just_moved="g1f3") == Slip(Ask(("d2d4", "b2b4")))


def test_the_head_knows_every_chess_word_and_none_outside_the_grammar():
    assert {*FILES, *RANKS, *PIECES} <= set(Head().words[1:]) <= set(GRAMMAR.vocabulary)


@given(st.integers(0, 2**32))
def test_the_beam_search_agrees_with_summing_every_path(seed):
    words = ["", "a", "b"]
    chances = np.random.default_rng(seed).dirichlet([4, 4, 4], 4).astype(np.float32)
    exact = Counter()
    for path in product(range(3), repeat=4):
        exact[tuple(words[n] for n, _ in groupby(path) if n)] += chances[range(4), path].prod()
    assert guesses(chances, words) == pytest.approx(dict(exact), rel=1e-4)
