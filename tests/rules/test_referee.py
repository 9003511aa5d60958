import random
from contextlib import suppress

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.rules import referee
from parlor.rules.events import Ended, Moved, Readied, Rematched, Struck, TookBack
from parlor.rules.game import Game
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import COLORS, Terms, TimeControl

MINUTE = TimeControl(60, 0)


def game_at(fen=chess.STARTING_FEN, mode="easy", control=MINUTE, **terms):
    game = Game(Terms(mode, control, **terms), chess.Board(fen))
    return happen(game, [Readied("white"), Readied("black")])


def happen(game, events, now=0):
    for event in events:
        game.apply(event, now)
    return game


def play(game, moves, now=0, how="voice", **attempt):
    for san in moves.split():
        tried = Attempt(game.ply, game.board.parse_san(san).uci(), how, **attempt)
        happen(game, referee.move(game, game.turn, tried, now), now)
    return game


def offer(game, color, kind):
    return happen(game, referee.offer(game, color, kind, 0, "next"))


def accept(game, color, kind):
    return happen(game, referee.answer(game, color, kind, 0, "next", accept=True))


def result(game):
    return game.end and (game.end.winner, game.end.ending)


@pytest.mark.parametrize(
    ("fen", "moves", "last", "expected"),
    [
        (chess.STARTING_FEN, "f3 e5 g4", "Qh4", ("black", "checkmate")),
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "", "Qg6", (None, "stalemate")),
        (chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8", (None, "repetition")),
        ("7k/8/8/8/8/8/R7/K7 w - - 98 80", "Rb2", "Kg8", (None, "fifty_moves")),
        ("7k/R7/6K1/8/8/8/8/8 w - - 99 80", "", "Ra8", ("white", "checkmate")),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "", "Kxa2", (None, "insufficient_material")),
    ],
)
def test_the_board_ends_the_game_on_the_very_move(fen, moves, last, expected):
    game = play(game_at(fen), moves)
    assert result(game) is None
    assert result(play(game, last, how="typed")) == expected


@pytest.mark.parametrize(
    ("color", "attempt", "reason"),
    [
        ("black", Attempt(0, "e7e5", "typed"), "not your turn"),
        ("white", Attempt(2, "e2e4", "typed"), "earlier position"),
        ("white", Attempt(0, "e2e5", "typed"), "not legal"),
        ("white", Attempt(0, "0000", "typed"), "not legal"),
        ("white", Attempt(0, "e2e4", "pointer"), "spoken or typed"),
    ],
)
def test_a_move_is_refused_with_its_reason(color, attempt, reason):
    with pytest.raises(Refused, match=reason):
        referee.move(game_at(), color, attempt, 0)


def test_clocks_stand_until_both_are_ready():
    game = happen(Game(Terms("easy", MINUTE)), [Readied("black")])
    assert referee.flag(game, 10**9) == []
    with pytest.raises(Refused, match="not started"):
        play(game, "e4")
    assert happen(game, [Readied("white")], now=5_000).clock("white", 6_000).left == 59_000


@pytest.mark.parametrize(
    ("fen", "winner"), [(chess.STARTING_FEN, "black"), ("4k3/8/8/8/8/8/8/Q3K3 w - - 0 60", None)]
)
def test_the_flag_falls_after_the_lag_allowance_and_wins_only_for_a_side_that_can_mate(fen, winner):
    game = game_at(fen)
    assert referee.flag(game, 61_169) == []
    assert result(happen(game, referee.flag(game, 61_170))) == (winner, "timeout")
    assert game.clocks["white"].left == 0


def test_a_late_move_loses_on_time_instead_of_being_played():
    game = play(game_at(), "e4", now=60_500, lag=100)
    assert (result(game), game.ply) == (("black", "timeout"), 0)


def test_nobody_pays_for_a_queue():
    assert play(game_at(), "e4", now=70_000, queued=20_000).clocks["white"].left == 10_000


def test_the_third_strike_loses():
    game = game_at()
    for _ in range(2):
        assert result(happen(game, referee.illegal_move(game, "white", 0, 0))) is None
    assert result(happen(game, referee.illegal_move(game, "white", 0, 0))) == ("black", "strikes")


@pytest.mark.parametrize("terms", [{"mode": "board"}, {"strikes": False}])
def test_there_are_no_strikes_in_board_mode_or_when_switched_off(terms):
    assert referee.illegal_move(game_at(**terms), "white", 0, 0) == []
    assert referee.illegal_move(game_at(), "white", 0, 0) == [Struck("white")]


@pytest.mark.parametrize(
    ("fen", "moves", "expected"),
    [
        (chess.STARTING_FEN, "", ("black", "resignation")),
        (chess.STARTING_FEN, "e4", ("black", "disconnect")),
        ("4k3/8/8/8/8/8/8/Q3K3 w - - 0 60", "Qa2", (None, "disconnect")),
    ],
)
def test_staying_away_loses(fen, moves, expected):
    game = play(game_at(fen), moves)
    assert result(happen(game, referee.abandon(game, "white", 0))) == expected


def test_a_game_can_be_aborted_until_both_have_moved():
    assert referee.abort(play(game_at(), "e4")) == [Ended(None, "aborted")]
    with pytest.raises(Refused, match="cannot be aborted"):
        referee.abort(play(game_at(), "e4 e5"))


def test_a_draw_offer_outlasts_its_makers_move_and_lapses_with_the_opponents():
    game = play(offer(play(game_at(), "e4 e5"), "white", "draw"), "Nf3")
    assert game.offers == {"draw": "white"}
    play(game, "Nc6")
    with pytest.raises(Refused, match="No draw"):
        accept(game, "black", "draw")
    with pytest.raises(Refused, match="only just"):
        offer(game, "white", "draw")


def test_crossing_offers_agree_and_nobody_accepts_their_own():
    game = offer(play(game_at(), "e4 e5"), "white", "draw")
    with pytest.raises(Refused):
        accept(game, "white", "draw")
    assert result(offer(game, "black", "draw")) == (None, "agreement")


@pytest.mark.parametrize("moves", ["e4 e5 Nf3", "e4 e5 Nf3 Nc6"])
def test_a_takeback_returns_to_the_askers_last_turn_with_its_clocks(moves):
    game = game_at()
    for number, move in enumerate(moves.split(), 1):
        play(game, move, now=number * 1_000)
    accept(offer(game, "white", "takeback"), "black", "takeback")
    assert [ply.san for ply in game.plies] == ["e4", "e5"]
    assert [game.clocks[color].left for color in COLORS] == [59_000, 59_000]


def test_a_rated_game_has_no_takebacks():
    with pytest.raises(Refused, match="rated"):
        offer(play(game_at(rated=True), "e4"), "white", "takeback")


def test_a_rematch_needs_a_finished_game_and_happens_once():
    game = game_at()
    with pytest.raises(Refused):
        offer(game, "white", "rematch")
    offer(happen(game, referee.resign(game, "white", 0)), "white", "rematch")
    assert referee.offer(game, "black", "rematch", 0, "next") == [Rematched("next")]
    with pytest.raises(Refused):
        offer(accept(game, "black", "rematch"), "white", "rematch")


def test_a_slip_leaves_the_clock_as_if_it_had_run_on():
    game = play(game_at(control=TimeControl(60, 5)), "Nf3", now=10_000)
    happen(game, referee.slip(game, "white", 1, began=12_000, now=13_000), 13_000)
    assert (game.ply, game.turn) == (0, "white")
    assert [game.clock(color, 13_000).left for color in COLORS] == [47_000, 60_000]


@pytest.mark.parametrize(
    ("moves", "how", "began"),
    [("Nf3", "voice", 2_001), ("Nf3 d5", "voice", 100), ("Nf3", "typed", 100)],
)
def test_a_slip_is_only_a_spoken_move_corrected_in_time_and_before_the_reply(moves, how, began):
    with pytest.raises(Refused, match="too late"):
        referee.slip(play(game_at(), moves, how=how), "white", 1, began, began)


@pytest.mark.parametrize(("rated", "allowed"), [(True, 2), (False, 5)])
def test_a_rated_game_allows_two_slips(rated, allowed):
    game = game_at(rated=rated)
    with suppress(Refused):
        for _ in range(5):
            happen(game, referee.slip(play(game, "e4"), "white", 1, 0, 0))
    assert game.slips["white"] == allowed


@given(st.integers())
def test_whatever_players_try_the_events_alone_rebuild_the_game(seed):
    rng, game, now = random.Random(seed), game_at(control=TimeControl(60, 1)), 0
    history = [Readied("white"), Readied("black")]
    for _ in range(120):
        now += rng.randrange(1_500)
        color, kind = rng.choice(COLORS), rng.choice(["draw", "takeback", "takeback", "rematch"])
        uci = rng.choice([*map(str, game.board.legal_moves), "a1a1"])
        ruling, *arguments = rng.choice(
            [(referee.move, color, Attempt(game.ply, uci, "voice", lag=50), now)] * 12
            + [(referee.offer, color, kind, now, "next"), (referee.flag, now)] * 2
            + [
                (referee.slip, color, game.ply, now, now),
                (referee.illegal_move, color, game.ply, now),
            ]
        )
        ended, fen = game.end, game.board.fen()
        with suppress(Refused):
            events = ruling(game, *arguments)
            if offered := [o for o, by in game.offers.items() if by != color and o == "takeback"]:
                events = referee.answer(
                    game, color, offered[0], now, "next", accept=rng.random() < 0.7
                )
            assert game.board.fen() == fen
            history += events
            happen(game, events, now)
        assert not ended or (game.end, game.board.fen()) == (ended, fen)
    rebuilt = happen(Game(game.terms), history)
    for field in ("plies", "clocks", "strikes", "offers", "end", "version"):
        assert getattr(rebuilt, field) == getattr(game, field)


def test_a_spoken_draw_waits_for_its_maker_and_for_nobody_else():
    game = play(game_at("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", rated=True), "Qg6")
    assert (game.end, referee.draw_in_waiting(game)) == (None, Ended(None, "stalemate"))
    assert not referee.is_to_move(game, "black")
    with pytest.raises(Refused, match="has drawn the game"):
        referee.resign(game, "black", 0)
    for _ in range(referee.RATED_SLIPS):
        assert not referee.draw_in_waiting(happen(game, referee.slip(game, "white", 1, 0, 0)))
        play(game, "Qg6")
    assert result(game) == (None, "stalemate")


def test_a_repetition_counts_across_a_pawn_move_that_was_taken_back():
    game = Game(Terms("board", None))
    moves = [
        Moved(uci, None, "typed")
        for uci in ["g1f3", "g8f6", "f3g1", "f6g8", "g1f3", "g8f6", "f3g1"]
    ]
    for event in (*referee.both_ready(game), *moves, Moved("e7e5", None, "typed"), TookBack(1)):
        game.apply(event, 0)
    assert referee.move(game, "black", Attempt(7, "f6g8", "typed"), 0)[-1] == Ended(
        None, "repetition"
    )
