import csv
import re

from playwright.sync_api import expect

from tests.support.arena import Entrant
from tests.support.browser import browser_player
from tests.support.club import PASSWORD, Club, eventually


def game_of(player, besides=None):
    player.page.wait_for_url(lambda url: "/game/" in url and url != besides)
    player.page.locator(".player.you").wait_for()
    return player.page.url


def resign(player):
    player.button("Resign").click()
    player.button("Yes").click()
    player.sees("You resigned.")


def test_an_arena_from_creation_to_podium_through_a_restart(playwright, tmp_path):
    with (
        Club(tmp_path) as club,
        browser_player(playwright, club.url) as wanda,
        browser_player(playwright, club.url, viewport={"width": 360, "height": 740}) as boris,
    ):
        wanda.page.request.post("/api/members", data={"name": "Wanda", "password": PASSWORD})
        wanda.page.goto("/")
        wanda.page.get_by_role("link", name="Arenas").click()
        wanda.page.get_by_label("The arena’s name").fill("Friday <night>")
        minutes = wanda.page.get_by_label("Minutes it lasts")
        minutes.evaluate("field => field.form.noValidate = true")
        minutes.fill("0.5")
        wanda.button("Create the arena").click()
        link = wanda.page.get_by_label("The arena’s link").input_value()
        arena = link.rsplit("/")[-1]
        wanda.button("Join the arena").click()
        boris.page.goto(link)
        boris.page.get_by_label("Your name").fill("=Boris")
        boris.button("Join the arena").click()

        first = game_of(wanda)
        assert game_of(boris) == first
        white = (
            wanda if wanda.page.locator(".you").get_attribute("aria-label") == "white" else boris
        )
        white.button("Berserk").click()
        expect(white.page.locator(".you .clock")).to_have_text("5:00")
        white.type("e4")
        expect(white.page.locator(".moves button")).to_have_count(1)
        club.kill()
        club.start()
        for one in (wanda, boris):
            one.was_told("played pawn to E four.")
        resign(boris)
        boris.button("Pause").click()
        wanda.was_told("You are number 1 of 2, with 2 points.")

        # She is paired again only if her page has told the new server that she is playing.
        late = Entrant(club, club.guest("Late"), arena)
        seat = late.enter().sit()
        game_of(wanda, besides=first)
        late.enter("paused")
        seat.say("resign")
        seat.say("yes")
        wanda.sees("Your opponent resigned.")
        wanda.page.get_by_role("link", name="The arena").click()
        expect(wanda.page.locator("tbody tr").first).to_have_text(
            re.compile(r"1\s*Wanda\s*2 2\s*4")
        )
        expect(wanda.page.locator(".podium")).to_have_text(
            re.compile("Wanda4 points"), timeout=30_000
        )
        eventually(
            lambda: (
                "The arena is over. 1. Wanda, 4 points." in " ".join(boris.page.evaluate("spoken"))
            )
        )
        with wanda.page.expect_download() as download:
            wanda.page.get_by_role("link", name="Results as CSV").click()
        rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
        assert rows[1] == ["1", "Wanda", "4", "2", "0", "0", "1700"]
        assert {row[1] for row in rows[2:]} == {"'=Boris", "Late"}
