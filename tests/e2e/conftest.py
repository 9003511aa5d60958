import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import browser_player


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture
def player(playwright, club):
    with browser_player(playwright, club.url) as wanda:
        yield wanda


@pytest.fixture
def friend(playwright, club):
    """On a phone, with a 44.1 kHz microphone."""
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    with browser_player(playwright, club.url, rate=44_100, **phone) as boris:
        yield boris
