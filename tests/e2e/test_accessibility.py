import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from parlor.infra.pages import PAGES
from tests.support.arena import Entrant, create_arena
from tests.support.browser import browser_player
from tests.support.club import PASSWORD, Club, eventually, play, terms
from tests.support.gambit import Gambit, facepunch
from tests.support.identity import services
from tests.support.lichess import Lichess
from tests.support.room import open_room

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
RUN = """async () => (await axe.run({ rules: { "target-size": { enabled: true } } })).violations
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`)"""
SQUASHED = """[...document.querySelectorAll(".card, cg-board")].some((part) => part.checkVisibility()
    && (part.matches(".card") ? part.clientWidth : part.clientHeight) < 100)"""
PHONE = {"width": 360, "height": 740}
# Contrast depends on the theme and layout on the size, so two looks cover both of each.
LOOKS = {"light": {"width": 1_280, "height": 800}, "dark": PHONE}


def faults(page):
    page.evaluate(AXE.read_text())
    found = set()
    for theme, size in LOOKS.items():
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        found.update(page.evaluate(RUN))
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        found.add("wider than the phone")
    if page.evaluate(SQUASHED):
        found.add("a card or a board has collapsed")
    return found


def test_axe_finds_nothing_on_any_page(playwright, tmp_path):
    with (
        Lichess().running() as lichess,
        facepunch() as tokens,
        services() as steam,
        Club(
            tmp_path,
            grace_s=600,
            lichess_url=lichess.url,
            steam_url=steam.settings["steam_url"],
            **tokens.settings,
        ) as club,
        browser_player(playwright, club.url, reduced_motion="reduce") as player,
    ):
        page, found, visited = player.page, {}, set()

        def check(what, wait_for="h1"):
            page.locator(wait_for).first.wait_for(state="attached", timeout=60_000)
            expect(page.locator(".loading:not(.card .loading)")).to_have_count(0, timeout=60_000)
            found[what] = faults(page)

        def visit(route, wait_for="h1", query="", **ids):
            page.goto(route.format(**ids) + query)
            visited.add(route)
            check(f"{route} {len(found)}", wait_for)

        for route in ("/", "/join", "/sign-in", "/ticket", "/nowhere", "/offline.html"):
            visit(route)
        gambit = Gambit(club, str(steam.user))
        visit("/lichess/link", "form")
        state = gambit("POST /lichess/link/start", {"code_challenge": "c" * 43})["state"]
        visit("/lichess/link", "a")
        for query in ("?error=access_denied", f"?state={state}&code=1"):
            visit("/lichess/callback", query=query)
        page.context.clear_cookies()
        wanda, boris = club.member(), club.member()
        club.cli("admin", "promote", wanda.name)
        page.request.post("/api/sign-in", data={"name": wanda.name, "password": PASSWORD})
        finished = club.friend_game(wanda, boris, rated=True)
        play(*finished, "f3 e5 g4 Qh4")
        wanda.post("/api/imports", content=b"1. e4 e5 *").raise_for_status()
        [imported] = wanda.get("/api/games?mode=imported").json()["games"]
        watched = club.friend_game(watchable=True)
        play(*watched, "e4 e5")
        arena, room = create_arena(wanda), open_room(wanda)
        Entrant(club, boris, arena).enter()
        boris.post("/api/challenges", json={"name": wanda.name, "choice": terms()})

        for route in (
            "/",
            "/practice",
            "/archive",
            "/leaderboard",
            "/account",
            "/admin",
            "/rooms",
            "/drills",
            "/arenas",
        ):
            visit(route)
        for sheet in ("Settings", "What can I say?"):
            player.button(sheet).click()
            check(sheet, "dialog h3")
            player.button("Close").click()
        visit("/member", query=f"?name={boris.name}")
        visit("/watch", ".previews li")
        visit("/watch/{game}", game=watched[0].game)
        visit("/arena/{arena}", arena=arena)
        visit("/drills/{drill}", drill="colours")
        visit("/invite/{invite}", invite=wanda.post("/api/invites", json=terms()).json()["id"])
        visit("/archive/{game}", game=imported["id"])
        visit("/game/{game}", game=finished[0].game)
        player.button("Analyse").click()
        check("analysis", ".accuracy")
        for mode in ("board", "blindfold"):
            visit(
                "/game/{game}",
                game=wanda.post("/api/computer-games", json=terms(mode)).json()["game"],
            )
            player.button("I’m ready").click()
            player.has_the_move()
            player.type("resign")
            check(mode, ".question")
        visit("/tv", ".board")
        visit("/puzzles", ".board")
        visit("/lichess", ".card ul")
        player.button("Link my lichess account").click()
        check("linked", ".choices")
        visit("/room/{room}", ".stage canvas", room=room)
        player.button("List view").click()
        player.button("Sit as white at table 3").click()
        check("seat", ".agreement")
        page.context.clear_cookies()  # A guest's masthead is the fullest.
        page.goto("/")
        player.button("Play hands-free").click()
        page.evaluate("document.documentElement.dataset.contrast = true")
        check("hands-free, high contrast", ".hands-free")

        broken = [f"{what}: {fault}" for what in found for fault in found[what]]
        assert not broken, "\n".join(broken)
        assert visited >= set(PAGES)


def test_the_board_is_explored_and_played_by_keyboard_and_each_thing_is_said_once(club, player):
    boris = player.sit_in(club, mode="Board")
    page, live = player.page, player.page.locator("#app > p[aria-live]")
    page.get_by_role("button", name="E two, white pawn").focus()
    for key in ("Enter", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    player.was_told("E three, empty")
    assert boris.until(lambda: boris.sans) == "e4"
    boris.say("e5")
    player.was_told("Pawn to E five.")
    expect(live).to_have_text("")

    player.button("Settings").click()
    page.get_by_role("radio", name="My screen reader").check()
    page.get_by_role("radio", name="Anna, Bella").check()
    spoken = page.evaluate("spoken")
    boris.say("draw")
    player.button("Close").click()
    for _ in range(2):
        page.wait_for_timeout(300)
        player.type("repeat")
        expect(live.locator("span:not([data-read])")).to_have_text("Black played pawn to Eva five.")
        live.locator("span").evaluate("span => span.dataset.read = true")
    assert page.evaluate("spoken") == spoken


def test_blocked_sound_asks_for_one_tap_and_then_says_where_the_game_stands(club, player):
    boris = player.sit_in(club)
    player.type("e4")
    boris.until(lambda: boris.moves)
    boris.say("c5")
    player.page.add_init_script("window.blocked = true")
    player.page.reload()
    player.button("Turn sound on").wait_for()
    player.page.evaluate("blocked = false")
    player.button("Turn sound on").click()
    player.was_told("Black played pawn to C five. Your move.")


def test_the_app_can_be_installed_and_says_so_when_the_club_is_away(playwright, tmp_path):
    with Club(tmp_path) as club, browser_player(playwright, club.url) as player:
        page = player.page
        page.goto("/")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        for icon in json.loads(manifest["data"])["icons"]:
            assert page.request.get(icon["src"]).body().startswith(b"\x89PNG")
        eventually(lambda: page.evaluate("navigator.serviceWorker.ready.then(() => true)"))
        club.stop()
        page.goto("/rooms")
        player.sees("The club cannot be reached")
        expect(page.get_by_role("link", name="Finish it on lichess")).to_have_attribute(
            "href", "https://lichess.org/"
        )
        club.start()
        player.sees("Open a room")


@pytest.mark.parametrize("size", [{"width": 360, "height": 640}, {"width": 640, "height": 360}])
def test_on_a_small_phone_the_board_and_the_capsule_are_in_view_together(playwright, club, size):
    with browser_player(playwright, club.url, viewport=size, has_touch=True) as player:
        player.page.add_init_script("navigator.vibrate = () => { window.buzzed = true }")
        player.page.goto("/")
        if size["height"] > size["width"]:
            expect(player.button("Play the computer")).to_be_in_viewport(ratio=1)
        player.sit_in(club)
        board, capsule = (
            player.page.locator(part).bounding_box() for part in (".board", ".capsule")
        )
        assert (
            max(box["y"] + box["height"] for box in (board, capsule))
            - min(board["y"], capsule["y"])
            <= size["height"]
        )
        assert player.page.evaluate("[buzzed, document.documentElement.scrollWidth]") == [
            True,
            size["width"],
        ]
