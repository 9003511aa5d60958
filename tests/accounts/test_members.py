import pytest

from tests.support.club import PASSWORD, account, farewell, new_name, play, terms

pytestmark = pytest.mark.storage

PREFERENCES = {
    "talk": "hold",
    "pace": "relaxed",
    "speaker": "screen_reader",
    "warn_at_s": 60,
    "theme": "dark",
    "game": terms(color="black", strikes=True, rated=False, watchable=True, hints=False),
}


def games(browser):
    return [game["id"] for game in browser.get("/api/games").json()["games"]]


def sign_in(browser, name, password):
    return browser.post("/api/sign-in", json={"name": name, "password": password})


def test_a_guest_joins_in_mid_game_and_finds_games_and_settings_on_another_device(club):
    white, black = club.friend_game()
    white.guest.put("/api/me/preferences", json=PREFERENCES).raise_for_status()
    phone = club.signed_in(club.member(white.guest))
    assert account(phone)["preferences"].items() >= PREFERENCES.items()
    assert games(phone) == [white.game]
    play(club.sit(phone, white.game), black, "e4")
    [[stored]] = club.sql("SELECT password FROM players WHERE name = ?", white.guest.name)
    assert stored.startswith("$argon2id$")


def test_a_guest_who_signs_in_brings_their_games_except_one_against_that_member(club):
    member, guest = club.member(), club.guest()
    kept, _ = club.friend_game(guest)
    against_self, _ = club.friend_game(guest, member)
    club.signed_in(member, guest)
    assert sorted(games(member)) == sorted([kept.game, against_self.game])
    assert [club.sit(guest, seat.game).snapshot["you"] for seat in (kept, against_self)] == [
        "white",
        "black",
    ]


@pytest.mark.parametrize(
    "disguise", [str.upper, lambda name: name.replace("M", "Ｍ\u200d"), lambda _: "computer"]
)
def test_a_members_name_is_theirs_alone(club, disguise):
    joining = {"name": disguise(club.member().name), "password": PASSWORD}
    assert club.stranger().post("/api/members", json=joining).json() == {
        "detail": "That name is taken."
    }


def test_a_short_password_is_refused_and_one_typed_on_another_keyboard_is_taken(club):
    name = new_name()
    assert (
        "8 characters"
        in club.stranger().post("/api/members", json={"name": name, "password": "short"}).text
    )
    club.stranger().post("/api/members", json={"name": name, "password": "café au lait"})
    assert sign_in(club.stranger(), f" {name.lower()} ", "cafe\u0301 au lait").is_success


def test_signing_out_ends_that_session_or_all_of_them_and_closes_their_sockets(club):
    laptop = club.member()
    phone, tablet = club.signed_in(laptop), club.signed_in(laptop)
    copied = club.stranger()
    copied.cookies = laptop.cookies
    laptop.post("/api/sign-out", json={})
    assert (account(laptop), account(copied), account(phone)["member"]) == (None, None, True)
    socket = club.socket(tablet, "/ws/lobby")
    socket.recv(10)
    phone.post("/api/sign-out", json={"everywhere": True})
    assert (account(tablet), farewell(socket).code) == (None, 4401)


def test_guessing_is_stopped_without_locking_out_others_at_the_same_address(club):
    target, neighbour, guesser = club.member(), club.member(), club.stranger()
    assert [sign_in(guesser, target.name, f"guess {n}").status_code for n in range(8)] == [
        401
    ] * 6 + [429] * 2
    assert all(sign_in(club.stranger(), neighbour.name, PASSWORD).is_success for _ in range(8))
    assert (
        sign_in(guesser, "Nobody", "guess").json()
        == sign_in(guesser, neighbour.name, "guess").json()
    )


def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(club):
    member = club.member()
    phone = club.signed_in(member)
    assert (
        member.put("/api/me/password", json={"old": "wrong", "new": "a new password"}).status_code
        == 403
    )
    member.put("/api/me/password", json={"old": PASSWORD, "new": "a new password"})
    assert (account(phone), account(member)["member"]) == (None, True)
    assert [
        sign_in(phone, member.name, given).status_code for given in (PASSWORD, "a new password")
    ] == [401, 200]


def test_a_member_downloads_everything_of_their_own_and_nothing_secret(club):
    white, black = club.friend_game(club.member(), club.member(), rated=True)
    play(white, black, "f2f3 e7e5 g2g4 d8h4")
    answer = white.guest.get("/api/me/data")
    data = answer.json()
    assert [move["words"] for move in data["games"][0]["moves"]] == ["f2f3", "", "g2g4", ""]
    assert (data["account"][0]["name"], data["ratings"][0]["losses"]) == (white.guest.name, 1)
    assert "argon2" not in answer.text


def test_deleting_an_account_removes_the_member_and_spares_the_opponents_archive(club):
    leaver, stayer = club.member(), club.member()
    finished, live = (club.friend_game(leaver, stayer, rated=True) for _ in range(2))
    play(*finished, "f2f3 e7e5 g2g4 d8h4")
    play(*live, "e2e4 e7e5")
    assert leaver.post("/api/me/delete", json={"confirmation": leaver.name}).status_code == 403
    leaver.post("/api/me/delete", json={"confirmation": PASSWORD}).raise_for_status()
    assert live[1].result() == ("black", "resignation")
    kept = stayer.get(f"/api/games/{finished[0].game}").json()
    assert (kept["tags"]["White"], [move["words"] for move in kept["moves"]]) == (
        "Deleted player",
        ["", "e7e5", "", "d8h4"],
    )
    assert club.sql(
        "SELECT DISTINCT speaker FROM events WHERE words IS NOT NULL AND game = ?", kept["id"]
    ) == [("black",)]
    assert sign_in(leaver, leaver.name, PASSWORD).status_code == 401
    assert stayer.get("/api/profile", params={"name": leaver.name}).status_code == 404
    assert stayer.get("/api/profile", params={"name": stayer.name}).json()["modes"][0]["wins"] == 2
