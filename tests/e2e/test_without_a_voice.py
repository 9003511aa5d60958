from playwright.sync_api import expect

from tests.support.browser import Player, browser_player
from tests.support.club import Club, eventually, terms

# Chromium's own recogniser would call Google, so the test plays its part.
BROWSER_RECOGNISER = """
window.SpeechRecognition = class {
    start() { window.recognition = this; }
    stop() {}
    abort() { window.recognition = null; }
};
window.recognise = (transcript, isFinal) =>
    recognition.onresult({ results: [Object.assign([{ transcript, confidence: 0.9 }], { isFinal })] });
"""


def reply(seat, plies, move):
    seat.until(lambda: len(seat.moves) == plies)
    seat.say(move)


def test_a_denied_microphone_is_explained_typing_works_and_back_asks_first(playwright, club):
    with browser_player(playwright, club.url, allow_microphone=False) as player:
        boris = player.sit_in(club, name="<img src=x> & co")
        player.sees("The microphone is blocked.")
        player.sees("<img src=x> & co")
        player.type("Nf3")
        assert boris.until(lambda: boris.sans) == "Nf3"
        game = player.page.url
        for answer in ("Stay", "Leave"):
            player.page.evaluate("history.back()")
            player.sees("Your game is not over")
            assert player.page.url == game
            player.button(answer).click()
        expect(player.page.locator(".table")).to_have_count(0)


def test_a_silent_microphone_is_explained_until_it_makes_a_sound(club, player):
    player.sit_in(club)
    player.sees("The microphone is on but silent.")
    player.make_sound("hello")
    expect(player.page.get_by_text("The microphone is on but silent.")).to_have_count(0)


def test_with_no_model_the_page_says_why_and_offers_the_browsers_recogniser(playwright, tmp_path):
    at_once = {"HF_HUB_OFFLINE": "1"}  # Or the download is tried again for 20 s first.
    with Club(tmp_path, env=at_once) as club, browser_player(playwright, club.url) as player:
        player.page.add_init_script(BROWSER_RECOGNISER)
        eventually(lambda: club.recogniser == "missing")
        boris = player.sit_in(club)
        expect(player.page.get_by_text("speech model is missing")).to_contain_text(
            "goes to the browser’s maker"
        )
        player.type("e4")
        reply(boris, 1, "e5")
        player.sees("Pawn to e5.")
        player.button("Use the browser’s recognition").click()
        player.make_sound("hello")
        expect(player.page.locator(".capsule")).to_have_attribute("data-open", "true")
        player.page.evaluate("recognise('night to', false)")
        player.sees("knight to")
        player.page.evaluate("recognise('night to f 3', true)")
        boris.until(lambda: len(boris.moves) == 3)
        assert (boris.sans, boris.moves[-1]["input"]) == ("e4 e5 Nf3", "voice")


def test_board_mode_plays_one_premove_and_says_when_it_drops_one(club, player):
    boris = player.sit_in(club, mode="Board")
    moves = player.page.locator(".moves button")
    player.point("e2", "e4")
    expect(moves).to_have_count(1)
    player.point("g1", "f3")
    player.sees("Premove: g1 to f3")
    reply(boris, 1, "e5")
    expect(moves).to_have_text(["e4", "e5", "Nf3"])
    player.point("e4", "e5")
    player.sees("Premove: e4 to e5")
    reply(boris, 3, "Nc6")
    player.was_told("Your premove was dropped.")
    player.sees("Knight to c6. Your premove was dropped.")
    expect(moves).to_have_count(4)
    boris.say("draw")
    player.button("Yes").click()
    player.sees("Draw by agreement.")
    player.button("Rematch").click()
    boris.until(lambda: boris.question)
    boris.say("yes")
    player.sees("Test your microphone")


def test_a_game_and_a_search_carry_on_after_the_server_is_killed(playwright, tmp_path):
    with Club(tmp_path) as club, browser_player(playwright, club.url) as player:
        seeker = Player(player.page.context.browser.new_page(base_url=club.url))
        for path in ("**/api/me", "**/api/adverts"):
            seeker.page.route(path, lambda route: route.fulfill(status=503), times=1)
        seeker.page.goto("/")
        seeker.sees("None just now.")
        seeker.button("Easy 5+0").click()
        boris = player.sit_in(club)
        player.type("e4")
        boris.until(lambda: boris.moves)
        club.kill()
        player.was_told("Connection lost.")
        expect(player.page.locator(".clock[data-running=true]")).to_have_count(0)
        expect(seeker.page.get_by_role("dialog")).to_contain_text("Connection lost.")
        club.start()
        club.sit(boris.guest, boris.game).say("c5")
        expect(player.page.locator(".moves button")).to_have_text(["e4", "c5"])
        club.socket(club.guest(), "/ws/lobby").send('{"type": "seek", "pools": ["easy 5+0"]}')
        seeker.sees("Test your microphone")


def test_low_time_is_announced(club, player):
    guest = player.page.request
    guest.put("/api/me", data={"name": "Wanda"})
    game = guest.post("/api/computer-games", data=terms(clock=(31, 0))).json()["game"]
    player.page.goto(f"/game/{game}")
    player.button("I’m ready").click()
    player.was_told("30 seconds left.")
