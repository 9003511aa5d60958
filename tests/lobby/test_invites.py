from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.club import Club, next_of, play, terms

pytestmark = pytest.mark.storage


def invite(host, **choice):
    return host.post("/api/invites", json=terms(**choice)).json()["id"]


def test_the_host_is_told_when_the_friend_accepts_and_gets_the_terms_asked_for(club):
    host, friend = club.guest("Wanda"), club.guest()
    link = invite(host, mode="blindfold", clock=(90, 7), color="black", strikes=False)
    waiting = club.socket(host, "/ws/lobby")
    next_of(waiting, "crowd")
    assert httpx.get(f"{club.url}/api/invites/{link}").json()["host"]["name"] == "Wanda"
    game = friend.post(f"/api/invites/{link}/accept").json()["game"]
    assert next_of(waiting, "game")["game"] == game
    snapshot = club.sit(host, game).snapshot
    assert snapshot["you"] == "black"
    assert (
        snapshot["terms"].items()
        >= {
            "mode": "blindfold",
            "time_control": {"base_s": 90, "increment_s": 7},
            "strikes": False,
            "rated": False,
            "origin": "friend",
            "watchable": False,
        }.items()
    )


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


def test_a_link_survives_a_restart_and_expires_after_a_week(tmp_path):
    with Club(tmp_path) as club:
        host, friend = club.guest(), club.guest()
        fresh, old = invite(host), invite(host)
        club.sql("UPDATE invites SET created_at = created_at - 7 * 86400000 WHERE id = ?", old)
        club.kill()
        club.start()
        assert [
            friend.post(f"/api/invites/{link}/accept").status_code for link in (fresh, old)
        ] == [200, 404]


def test_a_rated_link_is_for_members_on_both_sides(club):
    assert club.guest().post("/api/invites", json=terms(rated=True)).status_code == 403
    link = invite(club.member(), rated=True)
    assert [
        who.post(f"/api/invites/{link}/accept").status_code for who in (club.guest(), club.member())
    ] == [403, 200]


def challenge(host, name):
    return host.post("/api/challenges", json={"name": name, "choice": terms()})


def test_a_challenge_reaches_the_named_member_alone_who_may_decline_or_accept(club):
    host, named, third = club.member(), club.member(), club.member()
    assert [challenge(host, name).status_code for name in ("Nobody", host.name)] == [404, 409]
    online = club.socket(named, "/ws/lobby")
    next_of(online, "crowd")
    link = challenge(host, named.name.upper()).json()["id"]
    next_of(online, "challenges")
    assert [listed["id"] for listed in named.get("/api/challenges").json()] == [link]
    assert third.post(f"/api/invites/{link}/accept").status_code == 404
    named.delete(f"/api/invites/{link}")
    assert host.get(f"/api/invites/{link}").status_code == 404
    assert named.post(f"/api/invites/{challenge(host, named.name).json()['id']}/accept").is_success
    assert named.get("/api/challenges").json() == []


def test_a_blocked_member_cannot_reach_the_blocker_until_unblocked(club):
    blocker, pest = club.member(), club.member()
    blocker.put("/api/blocks", params={"name": pest.name})
    assert challenge(pest, blocker.name).is_success
    assert blocker.get("/api/challenges").json() == []
    assert pest.post(f"/api/invites/{invite(blocker)}/accept").status_code == 404
    blocker.delete("/api/blocks", params={"name": pest.name})
    assert len(blocker.get("/api/challenges").json()) == 1


def test_a_used_link_does_not_come_back_when_its_game_is_deleted(club):
    white, black = club.friend_game()
    play(white, black, "f3 e5 g4 Qh4")
    for seat in (white, black):
        seat.guest.delete(f"/api/games/{seat.game}").raise_for_status()
    assert club.guest().post(f"/api/invites/{white.game}/accept").status_code == 404
