"""Against stand-ins for both."""

import pytest

from parlor.infra.settings import Settings
from tests.support.club import NOWHERE, Club, account, new_name
from tests.support.identity import CLERK_KEY, OTHER_KEY, services

pytestmark = pytest.mark.storage


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with (
        services() as outside,
        Club(tmp_path_factory.mktemp("sign-in"), **outside.settings) as club,
    ):
        yield outside, club


@pytest.fixture
def outside(running):
    running[0].become_somebody_new()
    running[0].status = 200
    return running[0]


@pytest.fixture
def here(running):
    return running[1]


def steams_answer(browser, outside, **changes):
    return outside.steam_answer(
        dict(browser.get("/auth/steam/login").next_request.url.params), **changes
    )


def by_steam(browser, outside, **changes):
    return browser.get(steams_answer(browser, outside, **changes)).headers["location"]


def by_clerk(browser, token):
    return browser.post("/api/sign-in/clerk", json={"token": token}).status_code


def test_neither_appears_unless_configured(club):
    welcome = club.stranger().get("/api/me").json()
    assert (
        welcome["steam"],
        welcome["clerk"],
        club.stranger().get("/auth/steam/login").status_code,
    ) == (False, None, 404)


def test_clerks_address_comes_from_its_key():
    assert (
        Settings(clerk_publishable_key=CLERK_KEY).clerk_origin
        == "https://stand-in.clerk.accounts.dev"
    )


def test_one_account_holds_both_and_either_signs_it_in(here, outside):
    name = new_name()
    guest = here.guest(name)
    assert by_steam(guest, outside) == "/account"
    assert by_clerk(guest, outside.clerk_token(azp=here.url)) == 200
    first, second = here.stranger(), here.stranger()
    by_steam(first, outside)
    by_clerk(second, outside.clerk_token())
    assert account(first) == account(second) == account(guest)
    assert (account(first)["name"], sorted(account(first)["services"])) == (
        name,
        ["clerk", "steam"],
    )
    assert by_steam(here.member(), outside) == "/sign-in?steam=taken"


@pytest.mark.parametrize(
    "changes",
    [
        {"op_endpoint": f"{NOWHERE}/openid/login"},
        {"claimed_id": "https://steamcommunity.com.example/openid/id/1"},
        {"return_to": "https://other.example/auth/steam/return"},
        {"signed": "signed,op_endpoint,return_to,response_nonce"},
        {"response_nonce": ""},
    ],
)
def test_steam_must_have_signed_the_right_things(here, outside, changes):
    browser = here.stranger()
    assert (by_steam(browser, outside, **changes), account(browser)) == (
        "/sign-in?steam=failed",
        None,
    )


@pytest.mark.parametrize(
    "fault", ["altered", "repeated parameter", "another browser", "used before", "outage"]
)
def test_an_answer_from_steam_works_only_whole_once_and_where_it_was_asked_for(
    here, outside, fault
):
    browser, before = here.stranger(), here.stranger()
    answer = steams_answer(browser, outside)
    if fault == "altered":
        answer = answer.replace(str(outside.user), str(outside.user + 1))
    elif fault == "repeated parameter":
        answer += "&openid.mode=id_res"
    elif fault == "another browser":
        steams_answer(browser := here.stranger(), outside)
    elif fault == "used before":
        before.cookies = browser.cookies
        assert before.get(answer).headers["location"] == "/account"
    else:
        outside.status = 503
    assert browser.get(answer).headers["location"].startswith("/sign-in?steam=")
    assert account(browser) is None


@pytest.mark.parametrize(
    "changes",
    [
        {"age_s": 70},
        {"age_s": -30},
        {"iss": "https://other.clerk.accounts.dev"},
        {"azp": "https://other.example"},
        {"sts": "pending"},
        {"sub": None},
        {"exp": None},
        {"key": OTHER_KEY},
        {"key": "x" * 32, "algorithm": "HS256"},
        {"key": None, "algorithm": "none"},
    ],
)
def test_a_clerk_token_is_checked_as_its_documentation_says(here, outside, changes):
    browser = here.stranger()
    assert (by_clerk(browser, outside.clerk_token(**changes)), account(browser)) == (401, None)


def test_with_clerk_down_only_that_sign_in_says_so(tmp_path, outside):
    with Club(tmp_path, clerk_publishable_key=CLERK_KEY, clerk_url=NOWHERE) as club:
        assert by_clerk(club.stranger(), outside.clerk_token()) == 502
        assert account(club.member())["member"]
