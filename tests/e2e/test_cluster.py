"""Two nodes on a real PostgreSQL and a real NATS, with the players on different nodes."""

import json
import signal
import time

import pytest

from tests.support.arena import Entrant, by_color, create_arena
from tests.support.balancer import balancing
from tests.support.browser import browser_player
from tests.support.club import Club, Worker, eventually, farewell, get_ready, next_of, play, terms
from tests.support.lichess import Lichess
from tests.support.room import Visitor, agree, open_room, together
from tests.support.services import Services
from tests.support.speech import listening, speak

RESTARTING = 1012


@pytest.fixture(scope="module")
def lichess():
    with Lichess().running() as running:
        yield running


@pytest.fixture(scope="module")
def steady(tmp_path_factory, services, lichess):
    with Club(
        tmp_path_factory.mktemp("cluster"), services=services, lichess_url=lichess.url
    ) as club:
        yield club


@pytest.fixture
def cluster(tmp_path, services):
    with Club(tmp_path, services=services, grace_s=1) as club:
        yield club


def apart(club):
    return [club.member(club.stranger(node)) for node in club.nodes]


def by_way_of(node, browser):
    """As a load balancer would, when the browser's node is down."""
    browser.base_url = node.url
    return browser


def midgame(club, **choice):
    """The seats, the game's node and the other one. White is to move, and has been thinking."""
    white, black = club.friend_game(*apart(club), rated=True, **choice)
    play(white, black, "f3 e5")
    owner = club.holder(f"game.{white.game}")
    time.sleep(0.5)
    return white, black, owner, next(node for node in club.nodes if node is not owner)


def sit_again(club, node, *seats):
    again = [club.sit(by_way_of(node, seat.guest), seat.game) for seat in seats]
    for seat, before in zip(again, seats, strict=True):
        assert seat.sans == before.sans
        seat.until(lambda seat=seat: seat.state["clock_runs"])
    assert again[0].state["white"]["clock_ms"] > seats[0].moves[0]["clock_ms"] - 300
    return again


def finish(club, white, black):
    play(white, black, "g4 Qh4")
    assert white.result() == ("black", "checkmate")
    assert club.sql("SELECT count(*) FROM rating_changes") == [(2,)]


def test_a_game_goes_on_within_five_seconds_of_its_owner_being_killed(cluster):
    white, black, owner, other = midgame(cluster)
    owner.kill()
    killed = time.monotonic()
    assert (
        farewell(next(s for s in (white, black) if other.url in str(s.guest.base_url)).socket).code
        == RESTARTING
    )
    assert cluster.holder(f"game.{white.game}") is other
    assert time.monotonic() - killed < 5
    finish(cluster, *sit_again(cluster, other, white, black))


def test_a_frozen_owner_is_replaced_and_can_write_nothing_when_it_wakes(cluster):
    white, black, owner, other = midgame(cluster, clock=(4, 0))
    if owner is not cluster:
        white = cluster.sit(by_way_of(owner, white.guest), white.game)
    owner.freeze()
    white.say("a3")  # It waits in the owner's socket, and White's flag falls meanwhile.
    time.sleep(4.5)
    again = cluster.sit(by_way_of(other, white.guest), white.game)
    owner.thaw()
    assert farewell(white.socket).code == RESTARTING
    cluster.until_ready()
    assert (again.sans, cluster.sql("SELECT count(*) FROM events")) == ("f3 e5", [(4,)])
    finish(cluster, *sit_again(cluster, owner, white, black))


def test_a_player_whose_own_node_dies_loses_neither_time_nor_the_game(cluster):
    white, black, owner, other = midgame(cluster, clock=(2, 0))
    for seat in (white, black):
        seat.socket.close()
    black = cluster.sit(by_way_of(owner, black.guest), black.game)
    white = cluster.sit(by_way_of(other, white.guest), white.game)
    other.kill()
    black.until(lambda: not black.state["clock_runs"])
    time.sleep(1.5)
    finish(cluster, *sit_again(cluster, owner, white, black))


def test_a_player_does_not_pay_for_a_short_stall_of_their_own_node(cluster):
    white, black, owner, other = midgame(cluster)
    white.socket.close()
    white = cluster.sit(by_way_of(other, white.guest), white.game)
    black = cluster.sit(by_way_of(owner, black.guest), black.game)
    play(white, black, "a3 a6")
    other.freeze()
    white.say("h3")
    time.sleep(2.2)
    other.thaw()
    black.until(lambda: len(black.moves) == 5)
    assert black.moves[2]["clock_ms"] - black.moves[4]["clock_ms"] < 1_000


def test_a_rolling_restart_ends_no_game(cluster):
    white, black, *_ = midgame(cluster)
    for node, other in (cluster.nodes, cluster.nodes[::-1]):
        node.stop()
        stopped = time.monotonic()
        [by_way_of(other, seat.guest) for seat in (white, black)]
        white, black = (cluster.sit(seat.guest, seat.game) for seat in (white, black))
        assert (white.sans, white.state["result"]) == ("f3 e5", None)
        assert time.monotonic() - stopped < 2.5, "it handed over, and was not waited for"
        node.start()
    finish(cluster, white, black)


@pytest.mark.parametrize(("part", "how"), [("nats", signal.SIGKILL), ("postgres", signal.SIGSTOP)])
def test_without_the_bus_or_the_database_nodes_say_so_and_then_recover(tmp_path, part, how):
    with Services() as services, Club(tmp_path, services=services, grace_s=1) as club:
        white, black, *_ = midgame(club, clock=(4, 0))
        getattr(services, part).signal(how)
        assert [farewell(seat.socket).code for seat in (white, black)] == [RESTARTING] * 2
        for node in club.nodes:
            assert [node.get(path).status_code for path in ("/health", "/", "/ready")] == [
                200,
                200,
                503,
            ]
        eventually(lambda: white.guest.get("/api/me").status_code == 503)
        assert "Try again" in white.guest.get("/api/me").json()["detail"]
        services.nats.start() if part == "nats" else services.postgres.signal(signal.SIGCONT)
        club.until_ready()
        finish(club, *sit_again(club, club, white, black))


def test_speech_is_heard_by_workers_and_outlives_the_death_of_one(tmp_path, models):
    with Services() as services, Club(tmp_path, services=services, hearing_workers=0) as club:
        assert club.get("/ready?speech=true").status_code == 503
        settings = {"nats_url": services.nats.url, "model_dir": models}
        with Worker(tmp_path, **settings) as doomed, Worker(tmp_path, **settings):
            white, black = club.friend_game(*apart(club))
            listening(white)
            doomed.freeze()  # To NATS it is still there, so it goes on being given its share.
            for seat, words, moves in (
                (white, "knight to f three", "Nf3"),
                (black, "knight to c six", "Nf3 Nc6"),
                (white, "pawn to e four", "Nf3 Nc6 e4"),
            ):
                speak(seat, words)
                for one in (white, black):
                    one.until(lambda one=one, moves=moves: one.sans == moves)
            assert club.get("/ready?speech=true").is_success
            assert (
                "parlor_speech_wait_seconds_count 3"
                in club.holder(f"game.{white.game}").get("/metrics").text
            )


def test_pools_adverts_challenges_and_presence_work_across_nodes(steady):
    one, two = apart(steady)
    tabs = [steady.socket(member, "/ws/lobby") for member in (one, two)]
    next_of(tabs[0], "crowd", lambda crowd: crowd["online"] == 2)
    one.post("/api/challenges", json={"name": two.name, "choice": terms()}).raise_for_status()
    next_of(tabs[1], "challenges")
    advert = two.post("/api/adverts", json=terms()).json()["id"]
    assert [listed["id"] for listed in one.get("/api/adverts").json()] == [advert]
    for tab in tabs:
        tab.send(json.dumps({"type": "seek", "pools": ["easy 5+0"]}))
    [game] = {next_of(tab, "game")["game"] for tab in tabs}
    assert one.get("/api/adverts").json() == []
    seats = by_color(*(steady.sit(member, game) for member in (one, two)))
    get_ready(*seats)
    for node in steady.nodes:
        assert [live["sight"]["game"] for live in node.get("/api/live-games").json()] == [game]
    watching = [
        steady.socket(steady.guest(node=node), f"/ws/watch/{game}") for node in steady.nodes
    ]
    play(*seats, "e4")
    for socket in watching:
        next_of(socket, "watched", lambda seen: seen["moves"] == ["e4"])
    two.post("/api/me/delete", json={"confirmation": "correct horse"}).raise_for_status()
    assert next(seat for seat in seats if seat.guest is one).result() == (None, "aborted")


def test_a_room_shows_a_game_that_another_node_holds(steady):
    one, two = apart(steady)
    room = open_room(one, public=True)
    white, black = (Visitor(steady, member, room) for member in (one, two))
    together(lambda: white.sit(1, "white"), lambda: black.sit(1, "black"))
    assert [node.get("/api/rooms").json()[0]["people"] for node in steady.nodes] == [2, 2]
    seats = agree(white, black)
    while steady.holder(f"game.{seats[0].game}") is steady.holder(f"room.{room}"):
        seats[0].say("abort")
        eventually(lambda: white.sight(1)["result"])
        seats = steady.friend_game(one, two, start=False, watchable=True)
        eventually(lambda seats=seats: white.sight(1)["game"] == seats[0].game)
    get_ready(*seats)
    play(*seats, "f3 e5 g4")
    eventually(lambda: black.sight(1)["ply"] == 3 and black.sight(1)["clock_runs"])
    play(*seats, "Qh4")
    eventually(lambda: "checkmate" in (white.sight(1)["result"] or "").lower())


def test_an_arena_pairs_and_scores_across_nodes(steady):
    members = apart(steady)
    arena = create_arena(members[0])
    entrants = [Entrant(steady, member, arena).enter() for member in members]
    play(*by_color(*(entrant.sit() for entrant in entrants)), "f3 e5 g4 Qh4")
    for entrant in entrants:
        entrant.standings(lambda standings: standings["top"][0]["points"] == 2)
        assert ",2,1,0,0," in entrant.browser.get(f"/api/arenas/{arena}/results.csv").text


def test_a_channel_has_one_stream_for_the_whole_cluster(steady, lichess):
    for node in steady.nodes:
        next_of(
            steady.socket(steady.guest(node=node), "/ws/tv/best"),
            "televised",
            lambda tv: tv["sight"],
        )
    assert [line for line, _ in lichess.requests] == ["GET /api/tv/best/feed"]


def test_limits_are_the_clusters_and_not_each_nodes(steady):
    member, guess = steady.member(), {"password": "wrong horse"}
    answers = [
        steady.stranger().post("/api/sign-in", json=guess | {"name": member.name}) for _ in range(8)
    ]
    assert [answer.status_code for answer in answers] == [401] * 6 + [429] * 2
    tabs = [
        steady.socket(by_way_of(steady.nodes[n % 2], member), "/ws/practice") for n in range(21)
    ]
    next_of(tabs[-2], "exercise")
    assert "too many tabs" in farewell(tabs[-1]).reason


def test_two_pages_play_on_by_themselves_when_the_owner_is_killed(cluster, playwright):
    with (
        balancing([node.port for node in cluster.nodes]) as url,
        browser_player(playwright, url) as wanda,
        browser_player(playwright, url, viewport={"width": 360, "height": 740}) as boris,
    ):
        wanda.invite(boris)
        for page in (wanda, boris):
            page.button("I’m ready").click()
        for ply, move in enumerate(["f3", "e5", "g4", "Qh4"]):
            if ply == 2:
                cluster.holder(f"game.{wanda.page.url.rsplit('/')[-1]}").kill()
                wanda.was_told("Black played pawn to E five. Your move.")
            (mover := boris if ply % 2 else wanda).has_the_move()
            mover.type(move)
        wanda.sees("Checkmate. You lose.")
        boris.sees("Checkmate. You win.")
