"""A game against a bot, its analysis, and watching other people's."""

import io

import chess.pgn
from playwright.sync_api import expect

from tests.support.club import play


def test_stockfish_plays_at_the_level_chosen_and_gives_a_hint(player):
    player.choose(mode="Board")
    player.page.get_by_label("The computer’s level").select_option("6")
    player.button("Play the computer").click()
    player.sees("Computer, level 6")
    player.button("I’m ready").click()
    player.button("Hint").click()
    expect(player.page.locator(".cg-shapes line")).to_have_count(1)
    player.was_told("Try ")
    player.point("e2", "e4")
    expect(player.page.locator(".moves button")).to_have_count(2)
    player.button("Draw").click()
    player.was_told("Your opponent declined the draw.")


def test_analysis_finds_a_planted_blunder_which_is_then_retried_by_voice(club, player):
    wanda, page = club.guest("Wanda"), player.page
    page.context.add_cookies(
        [{"name": n, "value": v, "url": club.url} for n, v in wanda.cookies.items()]
    )
    white, black = club.friend_game(wanda)
    play(white, black, "e4 e5 Nf3 Qh4 Nc3 Qxf2+ Kxf2 Nc6")
    black.say("resign")
    black.say("yes")
    white.result()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"/game/{white.game}")
    player.sees("Your opponent resigned.")
    assert not any("stockfish" in url for url in fetched)
    player.button("Analyse").click()
    player.was_told("The costliest was knight to C three, at move 3.")
    page.get_by_role("button", name="Nc3??").click()
    player.sees("A blunder. Nxh4 was better.")
    expect(page.locator(".cg-shapes line")).to_have_count(1)

    player.point("h4", "e4")
    expect(page.locator(".verdict")).to_contain_text("Qxe4+")
    expect(page.locator(".verdict b")).to_contain_text("+")
    with page.expect_download() as download:
        player.button("Annotated PGN").click()
    game = chess.pgn.read_game(io.StringIO(download.value.path().read_text()))
    blunder = list(game.mainline())[4]
    assert (game.errors, blunder.nags, blunder.parent.variations[1].san()) == ([], {4}, "Nxh4")
    assert blunder.clock()
    assert blunder.parent.eval().white().score() > 400

    player.button("Retry my mistakes").click()
    player.hears("At move 3 you played knight to C three. Find a better move.")
    player.converse("bishop to charlie four", "There is better.")
    player.converse("knight takes queen", "That is the best move.")


def test_a_spectator_finds_a_game_hears_it_and_is_read_by_the_players_afterwards(
    club, player, friend
):
    friend.choose(name="Boris")
    friend.page.get_by_label("Others may watch").check()
    friend.button("Invite a friend").click()
    link, vera = friend.page.get_by_label("Friend link").input_value(), club.guest("Vera Spectated")
    black = club.sit(vera, vera.post(f"/api/invites/{link.rsplit('/')[-1]}/accept").json()["game"])
    black.keep_reading()
    friend.button("I’m ready").click()
    black.send("ready")
    friend.has_the_move()
    friend.type("f3")

    player.page.request.put("/api/me", data={"name": "Nona"})
    player.page.goto("/watch")
    player.page.get_by_role("link", name="Vera Spectated").click()
    expect(player.page.locator(".moves button")).to_have_text(["f3"])
    friend.sees("1 watching")
    player.page.get_by_label("Speak the moves").check()
    player.page.get_by_label("Comment").fill("<b>not g4</b>")
    player.page.keyboard.press("Enter")
    player.sees("<b>not g4</b>")
    black.say("e5")
    player.was_told("Black: pawn to E five.")
    friend.type("g4")
    black.until(lambda: len(black.moves) == 3)
    expect(friend.page.get_by_text("not g4")).to_have_count(0)
    black.say("Qh4")
    player.was_told("Checkmate. Black wins.")
    friend.sees("<b>not g4</b>")
