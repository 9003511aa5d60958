import re

import pytest

from tests.support.club import PASSWORD, Club, account, farewell, new_name, play, terms

pytestmark = pytest.mark.storage


def token(text):
    return {"token": re.findall(r"/ticket#([\w-]+)", text)[-1]}


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path) as running:
        yield running


@pytest.fixture
def admin(club):
    member = club.member()
    member.post("/api/tickets/admin", json=token(club.log.read_text())).raise_for_status()
    return member


def join(browser):
    return browser.post("/api/members", json={"name": new_name(), "password": PASSWORD}).status_code


def test_only_the_terminals_newest_link_makes_an_admin_and_only_once(club):
    first, second = club.member(), club.member()
    assert not account(first)["admin"]
    stale = token(club.log.read_text())
    club.stop()
    club.start()
    link = token(club.log.read_text())
    tries = [(second, stale), (second, link), (first, link)]
    assert [who.post("/api/tickets/admin", json=given).status_code for who, given in tries] == [
        404,
        200,
        404,
    ]
    club.stop()
    club.start()
    assert (account(second)["admin"], club.log.read_text().count("/ticket#")) == (True, 2)


def test_an_invite_only_club_lets_one_person_in_for_each_link(club, admin):
    white, black = club.friend_game()
    play(white, black, "e4")
    admin.put("/api/admin/rules", json={"invite_only": True, "guests": True})
    assert farewell(white.socket).code == 4401
    late = club.stranger()
    assert (join(late), late.put("/api/me", json={"name": "Guest"}).status_code) == (403, 403)
    assert {late.get(path).status_code for path in ("/api/leaderboard/easy", "/api/adverts")} == {
        401
    }
    link = token(admin.post("/api/admin/invitations").text)
    for browser in (white.guest, late):
        browser.post("/api/tickets/open", json=link).raise_for_status()
    assert late.post("/api/tickets/admin", json=link).status_code == 401
    assert (join(white.guest), join(late)) == (200, 403)
    assert club.sit(white.guest, white.game).sans == "e4"


def test_the_page_bans_renames_and_resets_a_password(club, admin):
    member = club.member()
    [listed] = admin.get("/api/admin/players", params={"name": member.name.upper()}).json()
    path = f"/api/admin/players/{listed['id']}"
    assert admin.put(f"{path}/name", json={"name": admin.name}).status_code == 409
    admin.put(f"{path}/name", json={"name": "Renamed"})
    admin.put(f"{path}/ban", json={"banned": True})
    assert account(member) is None
    assert (
        "banned" in member.post("/api/sign-in", json={"name": "Renamed", "password": PASSWORD}).text
    )
    admin.put(f"{path}/ban", json={"banned": False})
    reset, phone = token(admin.post(f"{path}/password-link").text), club.stranger()
    assert admin.post("/api/tickets/admin", json=reset).status_code == 404
    uses = [
        phone.post("/api/tickets/password", json=reset | {"password": "a new password"})
        for _ in range(2)
    ]
    assert ([use.status_code for use in uses], account(phone)["name"], account(member)) == (
        [200, 404],
        "Renamed",
        None,
    )


def test_the_command_line_runs_the_club_while_it_is_open(club):
    member, guest = club.member(), club.guest()
    socket = club.socket(member, "/ws/lobby")
    assert "Guests may not play" in club.cli("admin", "rules", "--no-guests")
    assert (guest.post("/api/invites", json=terms()).status_code, join(guest)) == (401, 200)
    club.cli("admin", "rename", member.name, "Wanda")
    club.cli("admin", "ban", "wanda")
    assert farewell(socket).code == 4401
    assert "banned  Wanda" in club.cli("admin", "players")
    club.cli("admin", "unban", "Wanda")
    for command, kind in [
        (["reset-password", "Wanda"], "password"),
        (["invite"], "invitation"),
        (["link"], "admin"),
    ]:
        assert (
            guest.post("/api/tickets/open", json=token(club.cli("admin", *command))).json()["kind"]
            == kind
        )
    assert club.cli("admin", "ban", "Nobody") == "No member has that name.\n"
