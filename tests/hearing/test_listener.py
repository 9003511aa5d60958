"""The real model, on speech made here."""

from functools import partial

import chess
import numpy as np
import pytest

from parlor.hearing.listener import Listener
from parlor.hearing.offline import answers
from parlor.hearing.recogniser import recognise
from parlor.hearing.verdict import Verdict
from parlor.language.commands import Command
from parlor.language.intent import Ask, Ignore, Illegal, Order, Play, Situation
from tests.support.speech import pcm

START = chess.STARTING_FEN
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTES = "8/4P3/8/8/8/k7/8/K7 w - - 0 1"


@pytest.fixture
def hear(encoder):
    def heard(audio, fen=START, pace="normal"):
        return list(answers(audio, Listener(Situation(fen), pace), partial(recognise, encoder)))

    return heard


def intents(heard):
    return [answer.verdict.intent for answer in heard]


@pytest.mark.parametrize("pause", [0.4, 1.2])
@pytest.mark.parametrize(
    ("fen", "first", "second", "move"),
    [
        (START, "knight", "f three", "g1f3"),
        (START, "e two", "e four", "e2e4"),
        (CASTLES, "castle", "queenside", "e1c1"),
        (PROMOTES, "pawn to e eight", "knight", "e7e8n"),
    ],
)
def test_a_pause_inside_a_move_waits_for_the_rest(hear, fen, first, second, move, pause):
    assert intents(hear(pcm(0.5, first, pause, second, 0.3), fen)) == [Play(move)]


def test_a_finished_move_is_decided_at_once_unless_the_pace_is_relaxed(hear):
    spoken = pcm(0.5, "knight to f three")
    [normal], [relaxed] = (hear(spoken + pcm(1), pace=pace) for pace in ("normal", "relaxed"))
    assert normal.decided_ms - len(spoken) / 32 <= 200
    assert relaxed.decided_ms - normal.decided_ms >= 400


def test_a_relaxed_pace_bridges_a_longer_pause(hear):
    assert intents(hear(pcm(0.5, "knight", 2.5, "f three", 1), pace="relaxed")) == [Play("g1f3")]


def test_a_half_said_move_becomes_a_question_in_the_end(hear):
    assert intents(hear(pcm(0.5, "castle", 2), CASTLES)) == [Ask(("e1c1", "e1g1"))]


@pytest.mark.parametrize("lost_ms", [60, 100, 160])
def test_a_move_whose_start_was_cut_off_is_asked_about(hear, lost_ms):
    assert intents(hear(pcm("pawn to e four", 0.5)[32 * lost_ms :])) == [Ask(("e2e4",))]


@pytest.mark.parametrize("volume", [0.03, 1, 8])
def test_a_faint_or_overloaded_microphone_still_works(hear, volume):
    samples = np.frombuffer(pcm(0.5, "knight to c three", 0.5), "<i2") * float(volume)
    assert intents(hear(samples.clip(-32_767, 32_767).astype("<i2").tobytes())) == [Play("b1c3")]


def test_a_clear_illegal_move_is_a_strike_and_a_command_is_a_command(hear):
    heard = hear(pcm(0.5, "bishop takes h seven", 1.5, "repeat all the moves", 0.6))
    assert intents(heard) == [Illegal("bishop takes h7", strike=True), Order(Command.REPEAT_MOVES)]


@pytest.mark.parametrize(
    "talk",
    [
        "not knight to f three",
        "should I play e four?",
        "my uncle would never resign",
        "could somebody close the window before it rains",
    ],
)
def test_talk_is_ignored_and_the_move_after_it_is_heard(hear, talk):
    assert intents(hear(pcm(0.5, talk, 1.8, "pawn to e four", 0.4))) == [Play("e2e4")]


def test_noise_alone_does_nothing(hear):
    rng = np.random.default_rng(1)
    bursts = rng.normal(0, 1, (60, 4_000)) * rng.choice([20, 20, 20, 3_000], (60, 1))
    assert hear(bursts.astype("<i2").tobytes()) == []


@pytest.mark.parametrize(("pause", "expected"), [(1.2, []), (3.5, [Order(Command.REPEAT_MOVES)])])
def test_a_terse_command_does_not_count_in_the_middle_of_a_conversation(hear, pause, expected):
    assert (
        intents(hear(pcm(0.5, "my uncle lives near the harbour", pause, "repeat moves", 0.6)))
        == expected
    )


@pytest.mark.parametrize(("frames", "decided"), [(3, Ignore()), (15, Play("e2e4"))])
def test_a_click_is_no_move_whatever_it_sounded_like(frames, decided):
    noise = np.random.default_rng(0).normal(0, 4_000, 320 * frames).astype("<i2").tobytes()
    heard = answers(
        pcm(0.5) + noise + pcm(1),
        Listener(Situation(START)),
        lambda *_: Verdict(Play("e2e4"), ("e", "four")),
    )
    assert (intents(heard) or [Ignore()]) == [decided]
