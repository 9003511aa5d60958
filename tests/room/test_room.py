import json
import time
from functools import partial

import pytest

from tests.support.club import Club, eventually, get_ready, play, terms
from tests.support.room import Visitor, agree, open_room, together


def enter(club, room, *names):
    return [Visitor(club, club.guest(name), room) for name in names]


def seat_two(club, room, table=3, people=None):
    white, black = people or enter(club, room, "Wanda", "Boris")
    together(partial(white.sit, table, "white"), partial(black.sit, table, "black"))
    return white, black


@pytest.fixture
def room(club):
    return open_room(club.guest())


@pytest.mark.storage
def test_only_public_rooms_are_listed_and_a_private_one_is_reached_by_its_link(club):
    host = club.guest()
    public, private = open_room(host, name="<b>&"), open_room(host, public=False)
    [stranger] = enter(club, private, "Nona")
    assert stranger.room["url"] == f"{club.url}/room/{private}"
    assert {public, private} & {r["id"] for r in club.stranger().get("/api/rooms").json()} == {
        public
    }
    assert {public, private} <= {r["id"] for r in host.get("/api/rooms").json()}
    for settings in ({"tables": 1}, {"tables": 17}, {"capacity": 33}, {"name": " "}):
        assert host.post("/api/rooms", json={"name": "x"} | settings).status_code == 422
    host.delete(f"/api/rooms/{private}").raise_for_status()
    assert "closed" in eventually(lambda: stranger.farewell).reason


def test_a_full_room_lets_in_only_its_admin(club):
    host = club.guest()
    room = open_room(host, capacity=2)
    *_, late = enter(club, room, "A", "B", "C")
    assert late.farewell.reason == "This room is full."
    assert len(Visitor(club, host, room).people) == 3


def test_the_server_checks_speed_furniture_and_reach(club, room):
    walker, onlooker = enter(club, room, "Wanda", "Nona")
    door, limit = walker.at, walker.room["plan"]["walkable"]
    table = walker.room["plan"]["tables"][2]["middle"]
    for too_far in (complex(-limit, -limit), door + 100j, complex(table["x"], table["z"])):
        walker.step(too_far)
        eventually(lambda: walker.at == door)
    walker.send("sit", table=1, color="white")
    walker.is_refused("out of reach")
    walker.step(door - 30j)
    [[who, x, z, *_]] = eventually(lambda: onlooker.got("steps"))[0]["steps"]
    assert (who, complex(x, z)) == (walker.number, door - 30j)
    time.sleep(0.5)
    assert len(onlooker.got("steps")) == 1


def test_a_proposal_that_is_declined_or_withdrawn_starts_no_game(club, room):
    white, black = seat_two(club, room, table=1)
    for dropping, told, words in (
        (black, white, "Boris declines your proposal."),
        (white, black, "Wanda withdraws the proposal."),
    ):
        white.send("propose", choice=terms())
        eventually(lambda: black.tables[1]["proposal"] and white.tables[1]["proposal"])
        dropping.send("drop_proposal")
        told.is_refused(words)
        eventually(lambda: not black.tables[1]["proposal"])
    black.send("propose", choice=terms())
    assert eventually(lambda: white.tables[1]["proposal"])["by"] == "black"
    assert white.sight(1) is None


def test_two_agree_on_terms_and_play_a_game_that_is_rated_and_archived_like_any_other(club, room):
    members = [Visitor(club, club.member(), room) for _ in range(2)]
    white, black = seat_two(club, room, people=members)
    [onlooker] = enter(club, room, "Nona")
    white.send("propose", choice=terms(clock=(60, 0)))
    eventually(lambda: black.tables[3]["proposal"])
    black.send("propose", choice=terms(clock=(180, 0)))
    eventually(lambda: white.tables[3]["proposal"]["by"] == "black")
    assert white.sight(3) is None
    black.send("stand")
    eventually(lambda: not black.me["chair"] and not black.tables[3]["proposal"])
    black.send("sit", table=3, color="black")

    seats = agree(white, black, rated=True)
    get_ready(*seats)
    play(*seats, "e4 f5 exf5")
    eventually(lambda: onlooker.sight(3)["taken"] == "p")
    white.send("stand")
    onlooker.walk_to(3)
    onlooker.send("sit", table=3, color="white")
    onlooker.is_refused("kept for a player")
    white.send("sit", table=3, color="white")
    play(*seats, "g5 Qh5")
    eventually(lambda: onlooker.sight(3)["result"] == "Checkmate. White wins.")
    eventually(
        lambda: onlooker.people[white.number]["ratings"].get("easy", {}).get("value") == 1362
    )
    assert [game["score"] for game in white.browser.get("/api/games").json()["games"]] == ["1-0"]
    assert "words" not in json.dumps(onlooker.received)

    for seat in seats:
        seat.say("rematch")
    eventually(lambda: white.me["chair"]["color"] == "black" and onlooker.sight(3)["ply"] == 0)


def test_a_blindfold_player_is_sent_none_of_their_pieces_in_any_tab(club, room):
    white, black = seat_two(club, room)
    [onlooker] = enter(club, room, "Nona")
    seats = agree(white, black, mode="blindfold")
    get_ready(*seats)
    play(*seats, "e4 d5 exd5")
    eventually(lambda: "3P4" in (onlooker.sight(3) or {}).get("placement", ""))
    second_tab = Visitor(club, white.browser, room)
    assert "another tab" in eventually(lambda: white.farewell).reason
    assert second_tab.me["chair"] == {"table": 3, "color": "white"}
    watched = json.loads(club.socket(white.browser, f"/ws/watch/{seats[0].game}").recv())
    [listed] = [g for g in white.browser.get("/api/live-games").json() if g["sight"]["yours"]]
    tables = [*white.got("table"), *black.got("table"), second_tab.tables[3], watched, listed]
    sights = [table["sight"] for table in tables if table["sight"]]
    assert {(s["placement"], s["last"], s["taken"]) for s in sights} == {(None, None, "")}


def test_the_computer_and_an_advert_come_to_the_table_but_a_private_game_does_not(club, room):
    one, two = enter(club, room, "Wanda", "Boris")
    [far] = enter(club, open_room(club.guest()), "Vera")
    together(
        partial(one.sit, 3, "black"), partial(two.sit, 4, "white"), partial(far.sit, 4, "white")
    )
    one.browser.post("/api/computer-games", json=terms(color="black")).raise_for_status()
    assert one.sight(3) is None
    one.browser.post("/api/computer-games?level=1", json=terms(color="black", watchable=True))
    assert eventually(lambda: two.sight(3))["white"]["name"] == "Computer, level 1"
    advert = two.browser.post("/api/adverts", json=terms(watchable=True)).json()["id"]
    game = far.browser.post(f"/api/adverts/{advert}/join").json()["game"]
    for player in (two, far):
        sight = eventually(lambda player=player: player.sight(4))
        assert (sight["game"], sight["yours"]) == (game, player.me["chair"]["color"])


@pytest.mark.storage
def test_the_admin_mutes_removes_rearranges_and_hands_over_and_nobody_else_can(club):
    host = club.guest("Host")
    room = open_room(host)
    admin, (loud, heir) = Visitor(club, host, room), enter(club, room, "Loud", "Heir")
    loud.send("moderate", person=admin.number, action="remove")
    loud.is_refused("for the room's admin")
    loud.send("chat", text="<i>hi</i>\n\u202eall")
    assert eventually(lambda: heir.got("said"))[0]["text"] == "<i>hi</i> all"
    admin.send("moderate", person=loud.number, action="mute")
    eventually(lambda: loud.me["muted"])
    loud = Visitor(club, loud.browser, room)
    loud.send("emote", gesture="wave")
    loud.is_refused("muted you")
    admin.send("moderate", person=loud.number, action="remove")
    eventually(lambda: loud.farewell)
    assert "removed" in Visitor(club, loud.browser, room).farewell.reason
    admin.send("arrange", settings={"name": "Hall", "tables": 16})
    eventually(lambda: len(heir.tables) == 16)
    admin.send("moderate", person=heir.number, action="hand_over")
    eventually(lambda: heir.room["may_moderate"])
    admin.send("suggest", wall="table:2")
    admin.is_refused("for the room's admin")


@pytest.mark.storage
def test_a_game_is_on_its_table_after_a_restart(tmp_path):
    with Club(tmp_path) as club:
        host = club.guest()
        room = open_room(host)
        white, black = seat_two(club, room, table=4)
        seats = agree(white, black)
        get_ready(*seats)
        play(*seats, "e4")
        club.kill()
        club.start()
        back = Visitor(club, black.browser, room)
        assert (back.me["chair"], back.sight(4)["last"]["san"]) == (
            {"table": 4, "color": "black"},
            "e4",
        )
        admin = Visitor(club, host, room)
        admin.send("arrange", settings={"name": "Small", "tables": 2})
        admin.is_refused("table 4")


def test_a_block_takes_effect_in_a_room_at_once_and_a_room_closes_with_its_admins_account(club):
    admin, members = club.guest("Host"), [club.member(), club.member()]
    room = open_room(admin)
    listener, talker = (Visitor(club, member, room) for member in members)
    for method, text in (("PUT", "unheard"), ("DELETE", "heard")):
        members[0].request(method, "/api/blocks", params={"name": members[1].name})
        talker.send("chat", text=text)
        eventually(lambda text=text: text in [said["text"] for said in talker.got("said")])
    assert [said["text"] for said in eventually(lambda: listener.got("said"))] == ["heard"]
    admin.post("/api/me/delete", json={"confirmation": "Host"}).raise_for_status()
    assert "closed" in eventually(lambda: listener.farewell).reason


def test_a_private_rooms_game_is_not_listed_for_the_whole_club(club):
    room = open_room(host := club.guest(), public=False)
    white, black = Visitor(club, host, room), Visitor(club, club.guest(), room)
    together(lambda: white.sit(1, "white"), lambda: black.sit(1, "black"))
    get_ready(*(seats := agree(white, black)))
    assert seats[0].game not in club.get("/api/live-games").text


@pytest.mark.storage
def test_a_guests_unvisited_room_goes_and_a_members_stays(club):
    hosts = club.guest(), club.member()
    rooms = [open_room(host) for host in hosts]
    club.sql("UPDATE rooms SET visited_at = 0 WHERE id IN (?, ?)", *rooms)
    open_room(club.guest())
    assert [
        room in host.get("/api/rooms").text for host, room in zip(hosts, rooms, strict=True)
    ] == [False, True]
