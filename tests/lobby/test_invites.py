from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.club import terms


def invite(host, **choice):
    return host.post("/api/invites", json=terms(**choice)).json()["id"]


def test_the_host_is_told_when_the_friend_accepts_and_gets_the_terms_asked_for(club):
    host, friend = club.guest("Wanda"), club.guest()
    link = invite(host, mode="blindfold", clock=(90, 7), color="black", strikes=False)
    waiting = club.socket(host, f"/ws/invites/{link}")
    assert httpx.get(f"{club.url}/api/invites/{link}").json()["host"]["name"] == "Wanda"
    game = friend.post(f"/api/invites/{link}/accept").json()["game"]
    assert game in next(news for news in waiting if "ping" not in news)
    snapshot = club.sit(host, game).snapshot
    assert snapshot["you"] == "black"
    assert snapshot["terms"] == {
        "mode": "blindfold",
        "time_control": {"base_s": 90, "increment_s": 7},
        "strikes": False,
        "rated": False,
    }


def test_of_friends_who_race_to_accept_one_gets_the_game(club):
    link, friends = invite(club.guest()), [club.guest() for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        answers = pool.map(lambda friend: friend.post(f"/api/invites/{link}/accept"), friends)
    assert sorted(answer.status_code for answer in answers) == [200, 404, 404, 404, 404]


def test_only_its_host_can_withdraw_a_link_and_cannot_accept_it(club):
    host, other = club.guest(), club.guest()
    link = invite(host)
    other.delete(f"/api/invites/{link}")
    assert host.post(f"/api/invites/{link}/accept").status_code == 409
    host.delete(f"/api/invites/{link}")
    assert other.post(f"/api/invites/{link}/accept").status_code == 404


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ({"clock": (0, 0)}, "needs some"),
        ({"clock": (-1, 0)}, "base_s"),
        ({"mode": "chess960"}, "mode"),
    ],
)
def test_impossible_terms_are_explained(club, choice, reason):
    answer = club.guest().post("/api/invites", json=terms(**choice))
    assert (answer.status_code, reason in answer.json()["detail"]) == (422, True)
