import time
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.browser import browser_player
from tests.support.club import Club
from tests.support.gambit import Gambit, facepunch

MATES = {
    "white": (["pawn to e four", "pawn to d four", "queen to h five"], "f7f6 g7g5"),
    "black": (["pawn to e five", "queen to h four"], "f2f3 g2g4"),
}


def test_a_browser_takes_a_polling_clients_advert_and_mates_it_by_voice(
    playwright, tmp_path, models
):
    with (
        facepunch() as tokens,
        Club(tmp_path, model_dir=models, **tokens.settings) as club,
        browser_player(playwright, club.url) as player,
        ThreadPoolExecutor() as thread,
    ):
        client = Gambit(club)
        advert = client.advertise("60+5")
        client.token = "gcs_lapsed"
        player.page.goto("/")
        player.sees("Board · 1+5")
        player.button("Play").click()
        while (matched := client(f"GET /matchmaking/{advert}"))["status"] == "open":
            time.sleep(2)
        color = "white" if matched["your_color"] == "black" else "black"
        spoken, replies = MATES[color]
        playing = thread.submit(client.play_on, matched["game_id"], matched["your_color"], replies)
        for ply, move in enumerate(spoken):
            expect(player.page.locator(".moves button")).to_have_count(2 * ply + (color == "black"))
            player.has_the_move()
            player.speak(move)
        player.was_told("Checkmate. You win.")
        assert (playing.result()["status"], playing.result()["reason"]) == (
            f"{color}_won",
            "Checkmate",
        )
