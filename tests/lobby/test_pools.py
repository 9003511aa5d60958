import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from parlor.infra.bus import Bus
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database
from parlor.infra.identity import Visitor
from parlor.infra.storage.place import Place
from parlor.infra.time import now
from parlor.lobby.lobby import Lobby
from parlor.lobby.pools import Pools
from parlor.play.hall import Hall
from parlor.protocol.lobby import Seek
from tests.support.club import Club, get_ready, next_of, play, terms


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("pools"), extra_pools="Board 3+2", pool_grace_s=1) as running:
        yield running


def seek(club, player, *pools):
    socket = club.socket(player, "/ws/lobby")
    socket.send(json.dumps({"type": "seek", "pools": pools}))
    return socket


def test_two_members_meet_in_a_rated_game_with_the_pools_short_grace(club):
    members = club.member(), club.member()
    first = seek(club, members[0], "board 3+2")
    crowd = next_of(first, "crowd", lambda crowd: crowd["pools"][-1]["waiting"] == 1)
    assert (crowd["online"], len(crowd["pools"])) == (1, 5)
    game = next_of(seek(club, members[1], "board 3+2"), "game")["game"]
    assert next_of(first, "game")["game"] == game
    white, black = sorted(
        (club.sit(member, game) for member in members),
        key=lambda seat: seat.snapshot["you"],
        reverse=True,
    )
    assert (
        white.snapshot["terms"]["rated"],
        white.snapshot["terms"]["time_control"]["increment_s"],
    ) == (True, 2)
    get_ready(white, black)
    play(white, black, "e4 e5")
    black.socket.close()
    assert white.result() == ("white", "disconnect")


def test_two_tabs_are_one_waiter_and_a_guests_game_is_not_rated(club):
    member = club.member()
    first = seek(club, member, "easy 5+0")
    next_of(first, "seeking")
    second = seek(club, member, "easy 5+0")
    assert next_of(first, "seeking")["pools"] == []
    next_of(second, "crowd", lambda crowd: crowd["pools"][0]["waiting"] == 1)
    guests = [seek(club, club.guest(), "easy 5+0") for _ in range(2)]
    assert not club.sit(member, next_of(second, "game")["game"]).snapshot["terms"]["rated"]
    assert "Finish the pool game" in next_of(seek(club, member, "easy 10+0"), "refusal")["reason"]
    assert len(member.get("/api/games").json()["games"]) == 1
    for guest in guests:
        guest.close()


@pytest.mark.parametrize("pools", [["easy 5+0", "blindfold 5+0"], ["easy 1+0"]])
def test_a_search_is_for_known_pools_of_one_mode(club, pools):
    assert "one mode" in next_of(seek(club, club.guest(), *pools), "refusal")["reason"]


def test_the_other_clock_is_offered_at_thirty_seconds_and_the_computer_at_sixty(tmp_path):
    class Tab(list):
        send = list.append

    async def offers():
        database, bus, tab = Database(Place(tmp_path)), Bus(), Tab()
        hall = Hall(database, bus, Cluster(), lambda *_: 0, None)
        pools = Pools(database, bus, Lobby(database, bus, Cluster(), hall), [])
        began, seen = now(), []
        await pools.seek(
            Visitor("p", "Wanda", member=False, admin=False, session="s"),
            Seek(pools=["blindfold 5+0"]),
            tab,
        )
        for waited in (29_000, 31_000, 59_000, 61_000):
            await pools.tick(began + waited)
            seen.append((tab[-1].also_offered, tab[-1].computer_offered))
        await database.close()
        return seen

    other = ["blindfold 10+0"]
    assert asyncio.run(offers()) == [([], False), (other, False), (other, False), (other, True)]


def test_of_those_who_race_for_an_advert_one_gets_the_game(club):
    host, joiners = club.guest("Wanda"), [club.guest() for _ in range(5)]
    advert = host.post("/api/adverts", json=terms()).json()
    [listed] = club.stranger().get("/api/adverts").json()
    assert (listed["host"]["name"], listed["choice"]["color"], listed["yours"]) == (
        "Wanda",
        "random",
        False,
    )
    assert host.post(f"/api/adverts/{advert['id']}/join").status_code == 409
    with ThreadPoolExecutor(5) as pool:
        answers = pool.map(lambda joiner: joiner.post(f"/api/adverts/{advert['id']}/join"), joiners)
    assert sorted(answer.status_code for answer in answers) == [200, 404, 404, 404, 404]
    assert (len(host.get("/api/games").json()["games"]), host.get("/api/adverts").json()) == (1, [])


def test_an_advert_is_hidden_from_a_blocked_member_and_can_be_withdrawn(club):
    host, pest = club.member(), club.member()
    host.put("/api/blocks", params={"name": pest.name})
    advert = host.post("/api/adverts", json=terms()).json()["id"]
    assert (
        pest.get("/api/adverts").json(),
        pest.post(f"/api/adverts/{advert}/join").status_code,
    ) == ([], 404)
    host.delete(f"/api/adverts/{advert}").raise_for_status()
    assert host.get("/api/adverts").json() == []


def test_sitting_down_to_the_computer_or_signing_in_takes_an_advert_down(club):
    restless, returning = club.guest(), club.guest()
    for guest in (restless, returning):
        guest.post("/api/adverts", json=terms()).raise_for_status()
    club.sit(restless, restless.post("/api/computer-games", json=terms()).json()["game"])
    club.signed_in(club.member(), returning)
    assert club.stranger().get("/api/adverts").json() == []
