import time

import pytest

from tests.support.arena import Entrant, by_color, create_arena
from tests.support.club import Club, farewell, next_of, play

pytestmark = pytest.mark.storage


def test_a_first_move_is_free_but_must_come_in_time_and_berserk_halves_the_clock(club):
    arena = create_arena(club.member(), first_move_s=5)
    entrants = [Entrant(club, club.guest(), arena).enter() for _ in range(2)]
    white, black = by_color(*(entrant.sit() for entrant in entrants))
    for refused in ("abort", "take back", "peek"):
        white.say(refused)
        white.expect("refusal")
    white.say("berserk")
    black.hears("Your opponent goes berserk.")
    time.sleep(0.3)
    play(white, black, "e4")
    assert (white.state["white"]["clock_ms"], white.state["black"]["clock_ms"]) == (
        150_000,
        300_000,
    )
    assert white.result() == ("white", "no_show")
    [absent] = [entrant for entrant in entrants if entrant.browser is black.guest]
    assert absent.yours(lambda yours: yours["standing"]["sheet"])["state"] == "paused"
    assert [row["points"] for row in absent.standings()["top"]] == [2, 0]


def test_who_may_see_join_and_cancel(club):
    organiser, guest = club.member(), club.guest()
    assert guest.post("/api/arenas", json={}).status_code == 403
    arena = create_arena(
        organiser, rated=True, listed=False, starts_at=int(time.time() + 3_600) * 1_000
    )
    assert [arena in str(who.get("/api/arenas").json()) for who in (organiser, guest)] == [
        True,
        False,
    ]
    assert "for members" in next_of(Entrant(club, guest, arena).enter().socket, "refusal")["reason"]
    member = Entrant(club, club.member(), arena).enter()
    assert member.standings(lambda standings: standings["entrants"] == 1)["stage"] == "waiting"
    member.enter("withdrawn").standings(lambda standings: standings["entrants"] == 0)
    assert member.browser.delete(f"/api/arenas/{arena}").status_code == 404
    organiser.delete(f"/api/arenas/{arena}").raise_for_status()
    assert "cancelled" in farewell(member.socket).reason


def test_a_score_survives_a_crash_before_it_was_stored_and_the_deleting_of_its_game(tmp_path):
    with Club(tmp_path) as club:
        arena = create_arena(club.member())
        seats = by_color(
            *(one.sit() for one in [Entrant(club, club.guest(), arena).enter() for _ in range(2)])
        )
        play(*seats, "f3 e5 g4 Qh4")
        club.kill()
        club.sql("UPDATE arena_games SET outcome = NULL")
        for _ in range(2):
            club.start()
            assert [row["points"] for row in Entrant(club, None, arena).standings()["top"]] == [
                2,
                0,
            ]
            for seat in seats:
                seat.guest.delete(f"/api/games/{seats[0].game}")
            club.kill()
        assert club.sql("SELECT * FROM games") == []


def test_two_go_on_playing_while_a_third_is_busy_elsewhere_and_watchers_do_not_get_the_link(club):
    arena, (busy, _) = create_arena(club.member(), listed=False), club.friend_game(clock=None)
    busy.keep_reading()
    Entrant(club, busy.guest, arena).enter()
    entrants = [Entrant(club, club.guest(), arena).enter() for _ in range(2)]
    seats = by_color(*(entrant.sit() for entrant in entrants))
    assert seats[0].game not in club.stranger().get("/api/live-games").text
    assert arena not in str(next_of(club.socket(None, f"/ws/watch/{seats[0].game}"), "watched"))
    play(*seats, "f3 e5 g4 Qh4")
    entrants[0].yours(lambda yours: yours["game"] not in (None, seats[0].game))


def test_a_guest_who_signs_in_keeps_their_points_and_a_deleted_name_goes(tmp_path):
    with Club(tmp_path) as club:
        member = club.member()
        arena = create_arena(member)
        seats = by_color(
            *(
                one.sit()
                for one in [Entrant(club, club.guest("Ada"), arena).enter() for _ in range(2)]
            )
        )
        play(*seats, "f3 e5 g4 Qh4")
        club.signed_in(member, seats[1].guest)
        seats[0].guest.post("/api/me/delete", json={"confirmation": "Ada"}).raise_for_status()
        for _ in range(2):
            results = member.get(f"/api/arenas/{arena}/results.csv").text
            assert (f"1,{member.name},2," in results, "2,Deleted player,0," in results) == (
                True,
                True,
            )
            club.stop()
            club.start()
