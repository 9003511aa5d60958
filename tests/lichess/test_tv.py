import json
import time

import pytest
from websockets.exceptions import InvalidStatus

from parlor.lichess import feed
from parlor.lichess.links import Account
from parlor.lichess.tv import CHANNELS, LINGER_S
from tests.support.club import eventually, next_of
from tests.support.lichess import featured

BEST = "GET /api/tv/best/feed"


def test_a_stranger_and_an_unknown_channel_are_refused_before_anything_opens(club, lichess):
    for browser, channel in (
        (club.stranger(), "best"),
        (club.guest(), "account"),
        (club.guest(), "best%3F"),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            club.socket(browser, f"/ws/tv/{channel}")
    assert lichess.requests == []


def test_viewers_share_one_stream_which_outlasts_the_last_by_ten_seconds(club, lichess):
    first = club.socket(club.guest(), "/ws/tv/best")
    assert (
        next_of(first, "televised", lambda news: news["sight"])["sight"]["white"]["clock_ms"]
        is None
    )
    fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    lichess.tv["best"] += [
        {"t": "new kind"},
        {"t": "fen", "d": {"fen": fen, "lm": "e2e4", "wc": 59, "bc": 60}},
    ]
    assert next_of(first, "televised")["sight"]["last"]["name"] == "pawn to e4"
    time.sleep(0.3)
    late = club.socket(club.guest(), "/ws/tv/best")
    assert next_of(late, "televised")["age_ms"] >= 300

    lichess.results["tv000001"] = {"status": "resign", "winner": "black"}
    lichess.tv["best"].append(featured("tv000002"))
    changed, known = next_of(late, "televised"), next_of(late, "televised")
    assert (changed["sight"]["game"], changed["previous"]["result"]) == ("tv000002", None)
    assert "Black wins" in known["previous"]["result"]
    [headers] = [headers for line, headers in lichess.requests if line == BEST]
    assert headers["user-agent"].startswith("Parlor/")

    for viewer in (first, late):
        viewer.close()
    left = time.monotonic()
    eventually(lambda: not lichess.open[BEST])
    assert time.monotonic() - left > LINGER_S - 1


def test_after_a_429_nothing_is_asked_and_the_viewer_is_told(club, lichess):
    lichess.too_many = True
    for channel in ("best", "blitz"):
        next_of(
            club.socket(club.guest(), f"/ws/tv/{channel}"),
            "televised",
            lambda news: "wait a minute" in news["note"],
        )
    assert club.member().put("/api/lichess/link", json={"token": "lio_any"}).status_code == 502
    assert len(lichess.requests) == 1


def test_a_variant_is_drawn_from_its_placement_with_whatever_is_missing():
    fen = "r1bqkb1r/pppp1ppp/2n5/4p3/8/5N2/PPPP1PPP/RNBQ~KB1R/Np b KQkq - 0 5"
    start = feed.LINE.validate_python(
        {
            "t": "featured",
            "d": {"id": "abcd1234", "fen": fen, "players": [{"color": "black", "ai": 8}]},
        }
    )
    move = feed.LINE.validate_python({"t": "fen", "d": {"fen": fen, "lm": "N@f3"}})
    sight = feed.after_move(feed.first_sight(start.d, fresh=True), move.d)
    assert (sight.white.name, sight.black.name, sight.placement) == (
        "Anonymous",
        "Stockfish, level 8",
        fen,
    )
    assert (sight.last.uci, sight.last.name, sight.white.clock_ms) == (
        "f3f3",
        "N dropped on f3",
        None,
    )


def test_lichess_own_samples_are_read(cases):
    samples = cases.parent / "reference/lichess-samples"
    start, move = map(
        feed.LINE.validate_json, (samples / "tv-feed.ndjson").read_text().splitlines()
    )
    sight = feed.after_move(feed.first_sight(start.d, fresh=False), move.d)
    assert (sight.last.san, sight.white.clock_ms, sight.turn) == ("Qxe5", 9_000, "white")
    assert (
        feed.Export.model_validate_json((samples / "game-export.json").read_text()).result
        == "The game is a draw."
    )
    assert json.loads((samples / "tv-channels.json").read_text()).keys() <= CHANNELS.keys()
    assert Account.model_validate_json((samples / "account.json").read_text()).username == "Bobby"
