import base64
import hashlib
import json
from uuid import uuid4

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.gambit import Gambit
from tests.support.lichess import featured


def linked(club, outside, name):
    client = Gambit(club)
    client("POST /lichess/claim", {"token": outside.lichess.token_for(name)})
    return client


def test_a_code_is_parked_collected_once_and_claimed(club, outside, browser_of):
    client, verifier = Gambit(club), "v" * 43
    challenge = (
        base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
    )
    browser = browser_of(client)
    assert club.stranger().get("/lichess/link").headers["location"] == "/auth/steam/login"
    assert browser.get("/lichess/start").status_code == 400
    client("POST /lichess/link/start", {"code_challenge": "short"}, 400)
    started = client("POST /lichess/link/start", {"code_challenge": challenge})
    assert "/lichess/start" in browser.get(started["link_url"]).text
    assert browser.get(
        "/lichess/callback", params={"error": "access_denied", "state": started["state"]}
    ).is_success
    assert client("POST /lichess/link/collect") == {"status": "waiting"}
    back = browser.get("/lichess/start", follow_redirects=True)
    assert (back.status_code, browser.get(back.url).status_code) == (200, 400)
    assert Gambit(club)("POST /lichess/link/collect") == {"status": "none"}
    parked = client("POST /lichess/link/collect")
    assert client("POST /lichess/link/collect") == {"status": "none"}
    token = client.http.post(
        f"{outside.lichess.url}/api/token", data=parked | {"code_verifier": verifier}
    ).json()["access_token"]
    for other, status in ((" ", 400), ("lio_dead", 502)):
        client("POST /lichess/claim", {"token": other}, status)
    assert client("POST /lichess/claim", {"token": token}) == {
        "linked": True,
        "lichess_id": "wanda",
        "username": "Wanda",
    }
    Gambit(club)("POST /lichess/claim", {"token": token}, 409)
    assert (
        browser.post("/lichess/unlink", headers={"origin": "https://elsewhere.example"}).status_code
        == 403
    )
    assert browser.post("/lichess/unlink").is_success
    assert client("GET /lichess")["linked"] is False


def test_knowing_a_games_id_does_not_spoil_its_rendezvous(club, outside):
    white, black, spoiler = (linked(club, outside, name) for name in ("Ada", "Boris", "Cleo"))
    asked = {"client_game_id": str(uuid4()), "white_steam_id": white.id, "black_steam_id": black.id}
    assert black("POST /lichess/rendezvous", asked) == {"ready": False, "your_color": "black"}
    spoiler("POST /lichess/rendezvous", asked, 403)
    for seat in ("white_steam_id", "black_steam_id"):
        assert not spoiler("POST /lichess/rendezvous", asked | {seat: spoiler.id})["ready"]
    assert white("POST /lichess/rendezvous", asked) == {
        "ready": True,
        "your_color": "white",
        "opponent": "Boris",
        "opponent_id": "boris",
    }
    black("DELETE /lichess")
    white("POST /lichess/rendezvous", asked, 409)


def test_tv_gives_whole_snapshots_from_the_stream_that_browsers_share(club, outside):
    client, lichess, url = (
        Gambit(club),
        outside.lichess,
        f"{club.url.replace('http', 'ws')}/api/v1/tv",
    )
    for headers, status in (({}, "401"), (client.by_session, "404")):
        with pytest.raises(InvalidStatus, match=status):
            connect(f"{url}/Best", additional_headers=headers)

    def until(key):
        return next(found for text in socket if key in (found := json.loads(text)))

    with connect(
        f"{url}/best", additional_headers=client.by_session, origin="https://elsewhere.example"
    ) as socket:
        assert json.loads(socket.recv()) == {
            "channel": "best",
            "label": "Top Rated",
            "white_clock": 0,
            "black_clock": 0,
        }
        assert (
            until("game_id").items()
            >= {
                "white_name": "Nona",
                "white_rating": 2_500,
                "black_clock": 60,
                "ticking_seat": "white",
            }.items()
        )
        club.socket(club.guest(), "/ws/tv/best").recv()
        lichess.results["tv000001"] = {"status": "outoftime", "winner": "black"}
        lichess.tv["best"].append(featured("tv000002", "Judit"))
        after = until("last_status")
        assert (
            after.items()
            >= {
                "game_id": "tv000002",
                "last_white_name": "Nona",
                "last_status": "outoftime",
                "last_winner": "black",
            }.items()
        )
        assert None not in after.values()
    assert lichess.open["GET /api/tv/best/feed"] == 1
