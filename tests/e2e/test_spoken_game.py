"""Real Chromium, its real microphone input and the real model."""

import json

from playwright.sync_api import expect

QUICK_MATE = [
    ("pawn to e four", "Pawn to E four."),
    ("f seven to f six", "Pawn to F six."),
    ("bishop to charlie four", "Bishop to C four."),
    ("pawn to golf five", "Pawn to G five."),
    ("queen to h five", "Queen to H five."),
]


def test_two_people_play_blindfold_to_mate_by_voice_through_a_reconnect(player, friend):
    white, black = player, friend
    white.invite(black, mode="Blindfold")
    white.speak("knight to f three")
    white.sees("Heard “knight to f3”")
    # Black first, or their words could cross with the news that White is ready.
    black.speak("I'm ready")
    black.was_told("Waiting for your opponent.")
    white.button("I’m ready").click()

    for ply, (said, announced) in enumerate(QUICK_MATE):
        mover, listener = (black, white) if ply % 2 else (white, black)
        if ply == 3:
            game = black.page.url
            black.page.goto("about:blank")
            white.sees("Disconnected. Forfeits in")
            black.page.goto(game)
            black.was_told("White played bishop to C four. Your move.")
            black.page.keyboard.press("Shift")
        mover.has_the_move()
        expect(mover.page.locator("cg-board")).to_have_count(0)
        if ply == 2:
            black.sees("Before that, white played pawn to e4")
            clock = white.page.locator(".you .clock")
            expect(clock).to_have_css("animation-name", "swell")
            white.page.emulate_media(reduced_motion="reduce")
            expect(clock).to_have_css("animation-name", "none")
        mover.speak(said)
        listener.was_told(announced)

    white.sees("Checkmate. You win.")
    black.was_told("Checkmate. You lose.")
    assert black.page.evaluate("document.documentElement.scrollWidth") == 360
    white.page.get_by_label("Show what I said").check()
    expect(white.page.locator(".moves q")).to_have_text(
        ["pawn to e4", "bishop to c4", "queen to h5"]
    )
    white.button("Previous move").click()
    white.page.get_by_role("button", name="D one, white queen").wait_for(state="attached")
    expect(white.page.locator("cg-board piece")).to_have_count(32)


def test_one_person_speaks_to_the_computer_two_clicks_from_the_front_page(player):
    player.choose()
    player.button("Play the computer").click()
    player.button("I’m ready").click()
    player.has_the_move()
    player.speak("knight to f three", 0.9, "no, knight to c three")
    moves = player.page.locator(".moves button")
    expect(moves).to_have_count(2)
    expect(moves.first).to_have_text("Nc3")
    player.speak("I resign")
    player.was_told("Resign this game?")
    player.speak("yes please")
    player.sees("You resigned. You lose.")


def test_no_audio_is_sent_before_space_is_held_or_before_the_wish_for_privacy(club, player):
    def with_deepgram(route):
        if route.request.method != "GET":
            return route.fallback()
        return route.fulfill(json=route.fetch().json() | {"deepgram": True})

    frames = []
    player.page.on("websocket", lambda socket: socket.on("framesent", frames.append))
    player.page.route("**/api/me", with_deepgram)
    boris = player.sit_in(club)
    player.button("Settings").click()
    player.page.get_by_label("Use only the club’s own recogniser").check()
    player.page.get_by_label("Microphone", exact=False).first.select_option(label="Headset")
    player.page.get_by_role("radio", name="While I hold space").check()
    player.button("Close").click()
    player.sees("Hold space")
    frames.clear()
    player.make_sound(0.3, "pawn to d four", 0.5)
    player.sees("Hold space")
    assert not any(isinstance(frame, bytes) for frame in frames)
    player.page.keyboard.down("Space")
    player.speak("pawn to e four")
    player.page.keyboard.up("Space")
    assert boris.until(lambda: boris.sans) == "e4"

    player.page.goto("about:blank")
    frames.clear()
    player.page.go_back()
    boris.say("e5")
    player.has_the_move()
    player.page.keyboard.down("Space")
    player.speak("knight")
    player.page.keyboard.up("Space")
    first_audio = [isinstance(frame, bytes) for frame in frames].index(True)
    sent = [json.loads(frame) for frame in frames[:first_audio]]
    assert {one["private"] for one in sent if one["type"] == "manner"} == {True}


def test_the_practice_page_says_what_was_heard(player):
    player.page.goto("/")
    player.page.get_by_role("link", name="Try your microphone first").click()
    player.speak("queen to h five")
    player.sees("That sounded like queen to h5, which is not legal here.")
    player.speak("knight to f three")
    player.sees("1 of 2 heard right")
