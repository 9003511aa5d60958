import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.gamchess.tokens import Tokens
from tests.support.club import Club, account, eventually
from tests.support.gambit import Gambit

pytestmark = pytest.mark.storage

VECTOR = (
    "Z2FtZXw3NjU2MTE5Nzk2MDI4NzkzMHwxODAwMDAwMDAwfDU0ZDliZmYyY2ZjMWJlZmE4ZDI4Y2Q4OWRhNjZiMDM4NmY3ZTg0YTU3"
    "NDRiMWFiNTlkYzM2MjE2OTVmMjhlNDI"
)
TOKENS = Tokens("example-secret")


def test_the_token_vector_holds_for_its_audience_until_its_expiry():
    assert TOKENS.mint("game", "76561197960287930", 1_800_000_000) == VECTOR
    assert TOKENS.holder("game", VECTOR, 1_800_000_000) == "76561197960287930"
    assert TOKENS.holder("game", VECTOR, 1_800_000_001) is None
    assert TOKENS.holder("web", VECTOR, 0) is None
    assert Tokens("another").holder("game", VECTOR, 0) is None


@given(st.integers(0, len(VECTOR)), st.integers(0, 3), st.text(max_size=3))
def test_no_changed_token_passes(place, cut, put):
    changed = VECTOR[:place] + put + VECTOR[place + cut :]
    assert (TOKENS.holder("game", changed, 0) is None) == (changed != VECTOR)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ((200, {"steamid": 7, "STATUS": "ok"}), 200),
        ((200, {"SteamId": 8, "Status": "ok"}), 401),
        ((200, {"SteamId": 7, "Status": "expired"}), 401),
        ((503, {"SteamId": 7, "Status": "ok"}), 401),
        ((200, ["ok"]), 401),
    ],
)
def test_facepunch_must_say_ok_for_that_very_id(club, outside, monkeypatch, answer, status):
    monkeypatch.setattr(outside.facepunch, "answer", answer)
    client = Gambit(club, "7")
    assert client.http.post("/api/v1/session", headers=client.by_facepunch).status_code == status


def test_each_proof_opens_only_its_own_routes(club, outside, browser_of):
    client = Gambit(club)
    browser, session, asked = browser_of(client), client.by_session, len(outside.facepunch.asked)
    cookie = next(
        line for line in browser.welcome.headers.get_list("set-cookie") if "gamchess" in line
    )
    assert browser.welcome.headers["location"] == "/"
    assert {"httponly", "secure", "samesite=lax", "path=/", "max-age=2592000"} <= set(
        cookie.lower().split("; ")
    )
    assert browser.get("/api/v1/me").json() == {"steam_id": client.id}
    assert [browser.get(f"/api/v1/{path}").status_code for path in ("games", "matchmaking")] == [
        200,
        401,
    ]
    as_bearer = {
        "authorization": f"Bearer gcs_{browser.cookies['gamchess_session']}",
        "x-steam-id": client.id,
    }
    for line, headers in (("POST session", session), ("GET me", session), ("GET games", as_bearer)):
        assert (
            client.http.request(
                line.split()[0], f"/api/v1/{line.split()[1]}", headers=headers
            ).status_code
            == 401
        )
    assert len(outside.facepunch.asked) == asked
    assert (
        "gamchess_session"
        in browser.post("/api/sign-out", json={"everywhere": False}).headers["set-cookie"]
    )
    browser = browser_of(client)
    assert browser.post("/auth/steam/logout").json() == {"ok": True}
    assert account(browser) is None
    assert browser.get("/auth/steam/return").headers["location"] == "/?error=signin"


def test_a_session_outlives_a_restart_but_not_a_ban_and_a_closed_club_takes_no_newcomer(
    tmp_path, outside
):
    with Club(tmp_path, **outside.settings) as club:
        client = Gambit(club)
        session = client.by_session
        club.cli("admin", "rules", "--invite-only")
        club.stop()
        club.start()
        assert client.http.get("/api/v1/games", headers=session).json() == {"games": []}
        Gambit(club)("GET /games", status=401)
        club.cli(
            "admin", "ban", club.sql("SELECT name FROM players WHERE name_key IS NOT NULL")[0][0]
        )
        eventually(lambda: client.ask("GET /games").status_code == 401)


def test_there_is_no_such_api_unless_it_is_turned_on(tmp_path):
    with Club(tmp_path) as club:
        assert club.stranger().post("/api/v1/session").status_code == 404


def test_signing_out_everywhere_ends_a_clients_session_and_the_other_browsers_cookie(
    club, browser_of
):
    client = Gambit(club)
    client("GET /games")
    here, there = browser_of(client), browser_of(client)
    time.sleep(1)  # A token knows its age only to the second.
    here.post("/api/sign-out", json={"everywhere": True}).raise_for_status()
    eventually(lambda: there.get("/api/v1/me").status_code == 401)
    session = {"authorization": f"Bearer {client.token}"}
    assert client.http.get("/api/v1/games", headers=session).status_code == 401
    assert browser_of(client).get("/api/v1/me").is_success


def test_a_made_up_name_gives_way_to_the_steam_name_if_that_is_free(club):
    for _ in range(2):
        Gambit(club)(
            "POST /matchmaking", {"mode": "relay", "time_control": "60+0", "opener_name": "Terry"}
        )
    names = [advert["host"]["name"] for advert in club.stranger().get("/api/adverts").json()]
    assert (names[-2], names[-1].split()[0]) == ("Terry", "Player")
