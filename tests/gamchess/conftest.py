from contextlib import ExitStack
from functools import cache
from types import SimpleNamespace

import pytest

from tests.support.club import Club
from tests.support.gambit import facepunch
from tests.support.identity import services
from tests.support.lichess import Lichess


@pytest.fixture(scope="module")
def outside():
    with facepunch() as tokens, services() as steam, Lichess().running() as lichess:
        settings = tokens.settings | {
            "steam_url": steam.settings["steam_url"],
            "lichess_url": lichess.url,
        }
        yield SimpleNamespace(facepunch=tokens, steam=steam, lichess=lichess, settings=settings)


@pytest.fixture(scope="module")
def clubs(tmp_path_factory, outside):
    with ExitStack() as stack:
        yield cache(
            lambda database: stack.enter_context(
                Club(tmp_path_factory.mktemp(database), **outside.settings)
            )
        )


@pytest.fixture
def browser_of(club, outside):
    """Signed in by Steam. The cookie is for HTTPS, so it is carried over by hand."""

    def sign_in(client):
        browser, outside.steam.user = club.stranger(), client.id
        asked = dict(browser.get("/auth/steam/login").next_request.url.params)
        browser.welcome = browser.get(outside.steam.steam_answer(asked))
        value = browser.cookies.pop("gamchess_session")
        browser.cookies.set("gamchess_session", value)
        return browser

    return sign_in
