import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.lichess import mirror
from parlor.protocol.lichess import Report
from parlor.rules.game import Game
from parlor.rules.terms import Terms, TimeControl

pytestmark = pytest.mark.storage


def report(moves="", **changes):
    usual = {"game": "abcd1234", "color": "white", "opponent": "GM Maia (2500)", "mode": "easy", "watchable": False,
             "clock": {"base_s": 600, "increment_s": 0}, "white_ms": 600_000, "black_ms": 500_000,
             "draw": None, "takeback": None, "status": "started", "winner": None}  # fmt: skip
    return usual | {"moves": moves.split()} | changes


def linked(club, lichess, name="Wanda"):
    member = club.member()
    member.put("/api/lichess/link", json={"token": lichess.token_for(name)}).raise_for_status()
    return member


def test_one_account_links_to_one_member_and_a_bad_token_is_not_repeated(club, lichess):
    first, second = linked(club, lichess), club.member()
    assert (
        second.put("/api/lichess/link", json={"token": lichess.token_for("WANDA")}).status_code
        == 409
    )
    for token in ("lio_dead", "lio_two\r\nlines", ["lio_list"]):
        answer = second.put("/api/lichess/link", json={"token": token})
        assert answer.is_client_error
        assert "lio_" not in answer.text + club.log.read_text()
    assert second.post("/api/lichess/games", json=report()).status_code == 403
    first.delete("/api/lichess/link")
    assert (
        second.put("/api/lichess/link", json={"token": lichess.token_for("Wanda")}).json()[
            "username"
        ]
        == "Wanda"
    )


def test_only_lichess_moves_the_copy_and_nothing_helps_or_strikes(club, lichess):
    member = linked(club, lichess)
    seat = club.sit(member, member.post("/api/lichess/games", json=report()).json()["game"])
    assert "no hints" in seat.ask("hint")
    assert "Strike" not in seat.ask("Ke5")
    seat.say("e4")
    assert seat.expect("relayed")["action"] == "move/e2e4"
    assert seat.moves == []
    member.post("/api/lichess/games", json=report("e2e4 e7e5", draw="black"))
    assert seat.until(lambda: seat.question)["about"] == "draw"
    assert [(move["input"], move["words"]) for move in seat.moves] == [
        ("typed", "e4"),
        ("lichess", ""),
    ]
    seat.say("yes")
    assert seat.expect("relayed")["action"] == "draw/yes"
    assert member.get("/api/lichess/link").json()["unfinished"] == ["abcd1234"]


def test_a_game_is_archived_once_however_often_it_is_reported(club, lichess):
    member = linked(club, lichess)
    over = report("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1 e8g8", status="timeout", winner="white")
    for told in (over, over, report("e2e4")):
        member.post("/api/lichess/games", json=told).raise_for_status()
    assert len(member.get("/api/games").json()["games"]) == 1
    pgn = member.get("/api/games.pgn").text
    assert pgn.count("O-O") == 2
    assert '[Result "1-0"]' in pgn
    assert club.sql("SELECT * FROM ratings") == []
    assert (
        member.post("/api/lichess/games", json=report("e2e5", game="other123")).status_code == 422
    )


@pytest.mark.parametrize(
    ("status", "winner", "ending"),
    [
        ("timeout", "white", "disconnect"),
        ("outoftime", None, "timeout"),
        ("noStart", None, "aborted"),
        ("cheat", "black", "adjudicated"),
    ],
)
def test_the_result_comes_from_the_winner(status, winner, ending):
    end = mirror.ending_of(status, winner)
    assert (end.winner, end.ending) == (winner, ending)


@given(
    st.integers(),
    st.lists(st.tuples(st.integers(-3, 4), st.sampled_from([None, "white", "black"])), max_size=12),
)
def test_after_any_moves_takebacks_and_offers_the_copy_is_what_lichess_said(seed, steps):
    rng, board, game = (
        random.Random(seed),
        chess.Board(),
        Game(Terms("easy", TimeControl(600, 0), lichess="abcd1234")),
    )
    for plies, draw in steps:
        for _ in range(min(-plies, board.ply())):
            board.pop()
        for _ in range(plies):
            board.push(rng.choice(list(board.legal_moves))) if not board.is_game_over() else None
        told = Report(**report(" ".join(move.uci() for move in board.move_stack), draw=draw))
        for event in mirror.catching_up(game, told, mirror.replayed(told), None):
            game.apply(event, 0)
        assert (game.board.fen(), game.offers.get("draw"), game.clock("black", 0).left) == (
            board.fen(),
            draw,
            500_000,
        )


def test_unlinking_ends_a_copy_that_nothing_more_will_be_heard_of(club, lichess):
    member = linked(club, lichess)
    member.post("/api/lichess/games", json=report("e2e4"))
    member.delete("/api/lichess/link")
    assert club.sql("SELECT ending FROM games") == [("unfinished",)]
