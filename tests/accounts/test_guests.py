import httpx
import pytest

from tests.support.club import account, terms

pytestmark = pytest.mark.storage


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Zoe\u0308 \t K ", "Zoë K"), ("Robert'); DROP--", "Robert'); DROP--"), ("李 ♞", "李 ♞")],
)
def test_a_name_is_tidied_and_stays_text(club, typed, kept):
    assert account(club.guest(typed))["name"] == kept


@pytest.mark.parametrize("name", ["", "   ", "x" * 25, "a\x00b", "\u202eevil", "\u200d"])
def test_an_unusable_name_is_refused_and_the_old_one_kept(club, name):
    guest = club.guest("Wanda")
    assert guest.put("/api/me", json={"name": name}).json()["detail"].startswith("A name")
    assert account(guest)["name"] == "Wanda"


def test_a_cookie_that_the_club_did_not_sign_is_nobody(club):
    [(name, value)] = club.guest().cookies.items()
    altered = {"cookie": f"{name}={value[:-4]}AAAA"}
    assert httpx.post(f"{club.url}/api/invites", json=terms(), headers=altered).status_code == 401


def test_a_guest_cannot_pass_as_a_member(club):
    name = {"name": club.member().name.upper()}
    assert [
        browser.put("/api/me", json=name).status_code for browser in (club.stranger(), club.guest())
    ] == [409, 409]
