import json

import pytest

from tests.support.club import PASSWORD, Club, play


def test_the_log_names_requests_and_games_and_nothing_that_is_private(tmp_path):
    with Club(tmp_path, log_level="INFO") as club:
        host = club.member()
        link = host.post("/api/invites", json={"mode": "easy", "clock": None}).json()["id"]
        request = host.get(f"/api/invites/{link}?opponent=private").headers["x-request-id"]
        white, black = club.friend_game(host)
        play(white, black, "f2f3 e5 g4 Qh4")
        cookie = next(iter(host.cookies.values()))
    text = club.log.read_text()
    lines = [json.loads(line) for line in text.splitlines() if line.startswith("{")]
    [asked] = [line for line in lines if line.get("request") == request]
    assert (asked["route"], asked["status"], asked["level"]) == (
        "/api/invites/{invite}",
        200,
        "INFO",
    )
    assert [line["message"] for line in lines if line.get("game") == white.game] == [
        "A game has ended: checkmate"
    ]
    assert [
        secret
        for secret in (link, "private", "f2f3", PASSWORD, cookie, host.name)
        if secret in text
    ] == []


def test_metrics_count_moves_and_are_for_this_machine_or_the_holder_of_the_token(tmp_path):
    with Club(tmp_path, public_url="https://chess.example.org") as club:
        play(*club.friend_game(), "e4 e5")
        told = club.get("/metrics").text
        for line in (
            'parlor_moves_total{input="typed"} 2.0',
            "parlor_games 1.0",
            "parlor_sockets 2.0",
        ):
            assert line in told
        for by_proxy in ({"x-forwarded-for": "127.0.0.1"}, {"host": "chess.example.org"}):
            assert club.get("/metrics", headers=by_proxy).status_code == 403
    with Club(tmp_path, metrics_token="token") as club:
        tries = [
            {},
            {"authorization": "Bearer wrong"},
            {"authorization": "Bearer token", "host": "node-1"},
        ]
        assert [club.get("/metrics", headers=given).status_code for given in tries] == [
            403,
            403,
            200,
        ]


@pytest.mark.parametrize(
    ("trusted", "last"), [("", 429), ("192.0.2.0/24", 429), ("192.0.2.1, 127.0.0.0/8", 401)]
)
def test_a_forwarded_address_is_believed_only_from_a_configured_proxy(tmp_path, trusted, last):
    with Club(tmp_path, trusted_proxies=trusted) as club:
        guess, browser = {"name": "Nobody", "password": "wrong horse"}, club.stranger()
        answers = [
            browser.post("/api/sign-in", json=guess, headers={"x-forwarded-for": f"198.51.100.{n}"})
            for n in range(7)
        ]
        assert answers[-1].status_code == last
