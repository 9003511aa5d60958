"""Real Chromium and a real club, against the stand-in for lichess."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import Player, browser_player
from tests.support.club import PASSWORD, Club, eventually
from tests.support.lichess import Lichess, featured
from tests.support.room import open_room

EVENTS = "GET /api/stream/event"


@pytest.fixture
def lichess():
    with Lichess().running() as running:
        yield running


@pytest.fixture
def club(tmp_path, lichess, models):
    with Club(tmp_path, lichess_url=lichess.url, model_dir=models) as running:
        yield running
    kept = b"".join(file.read_bytes() for file in (running.log, *running.data.glob("*.*")))
    assert not any(token.encode() in kept for token in lichess.issued)


@pytest.fixture
def link(playwright, club, lichess):
    """Gives a browser whose member has linked the lichess account of that name."""
    replies = []

    def linked(name):
        player = stack.enter_context(browser_player(playwright, club.url))
        page, lichess.signed_in = player.page, name
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda frame: replies.append(str(frame))),
        )
        page.route("**/api/lichess/link", keep_reply)
        page.request.post("/api/members", data={"name": f"Member {name[0]}", "password": PASSWORD})
        page.goto("/lichess")
        player.sees("The key stays in this browser")
        player.button("Link my lichess account").click()
        player.sees("and connected")
        page.unroute_all(behavior="wait")
        return player

    def keep_reply(route):
        answer = route.fetch()
        replies.append(answer.text())
        route.fulfill(response=answer)

    with ExitStack() as stack:
        yield linked
    assert not any(token in reply for token in lichess.issued for reply in replies)


def choose(player, *options):
    for option in options:
        player.page.get_by_role("radio", name=re.compile(f"^{re.escape(option)}")).check()


def answer(game, name, plies, uci):
    eventually(lambda: game.board.ply() == plies)
    game.do(name, f"move/{uci}")


def archived(club):
    return club.sql("SELECT count(*) FROM games WHERE ended_at")[0][0]


def test_a_sought_game_is_spoken_blindfold_and_a_slip_is_stopped_before_it_is_sent(
    club, lichess, link
):
    wanda = link("Wanda")
    choose(wanda, "Blindfold", "By name", "5+0", "Anybody")
    wanda.sees("takes seeks only for rapid")
    expect(wanda.button("Find an opponent")).to_be_disabled()
    choose(wanda, "10+0")
    wanda.button("Find an opponent").click()
    clock = eventually(lambda: lichess.seeks.get("Wanda"))
    game = lichess.start("Maia", "Wanda", clock)
    assert lichess.seeks.pop("Wanda") == (600, 0)
    game.do("Maia", "move/f2f3")
    wanda.has_the_move()
    expect(wanda.page.locator("cg-board")).to_have_count(0)
    wanda.converse("knight to f six", "Knight to F six?")
    wanda.type("Ke3")
    wanda.hears("Not sent yet.")
    game.do("Maia", "draw/yes")
    wanda.page.wait_for_timeout(3_500)
    wanda.converse("no", "Say your move again.")
    wanda.converse("pawn to e five", "Pawn to E five?")
    answer(game, "Maia", 2, "g2g4")
    wanda.hears("Pawn to G four.")
    wanda.converse("queen to h four", "You win")
    assert (game.state()["moves"], archived(club)) == ("f2f3 e7e5 g2g4 d8h4", 1)


def test_a_challenge_by_name_with_castling_a_takeback_chat_a_reload_and_a_claim(
    club, lichess, link
):
    wanda = link("Wanda")
    choose(wanda, "By name", "Board", "3+0", "White", "Maia")
    expect(wanda.page.get_by_role("radio", name="Vera")).to_have_count(0)
    wanda.button("Challenge").click()
    eventually(lambda: lichess.challenges)
    wanda.button("Stop waiting").click()
    eventually(lambda: not lichess.challenges)
    wanda.button("Challenge").click()
    game = lichess.accept(next(iter(eventually(lambda: lichess.challenges))), "Maia")
    for number, (move, reply) in enumerate(
        [("e4", "e7e5"), ("Nf3", "g8f6"), ("Bc4", "f8c5"), ("castle", "e8g8")]
    ):
        expect(wanda.page.locator(".moves button")).to_have_count(2 * number)
        wanda.has_the_move()
        wanda.type(move)
        answer(game, "Maia", 2 * number + 1, reply)
    expect(wanda.page.locator(".moves button", has_text="O-O")).to_have_count(2)
    game.do("Maia", "takeback/yes")
    wanda.button("Yes").click()
    expect(wanda.page.locator(".moves button")).to_have_count(7)
    game.do("Maia", "chat", {"room": "player", "text": "<b>merci</b> ♞"})
    wanda.sees("<b>merci</b> ♞")
    wanda.page.get_by_label("Say to your opponent").fill("de rien & good luck")
    wanda.page.keyboard.press("Enter")
    eventually(lambda: game.chat[-1] == "de rien & good luck")
    wanda.page.reload()
    game.do("Maia", "move/d7d6")
    wanda.has_the_move()
    game.leave(1)
    wanda.button("Claim the win").click()
    wanda.sees("1–0")
    assert archived(club) == 1


def test_a_game_by_link_outlives_the_club_and_is_archived_afterwards(club, lichess, link):
    wanda = link("Wanda")
    choose(wanda, "By link", "Easy", "Black")
    wanda.button("Make the link").click()
    url = wanda.page.get_by_label("lichess link").input_value()
    assert url.endswith("?color=white")
    game = lichess.accept(next(iter(lichess.challenges)), "Maia")
    game.do("Maia", "move/f2f3")
    wanda.has_the_move()
    club.kill()
    wanda.sees("The club is away")
    wanda.point("d2", "d4")  # e7 to e5, from Black's side.
    answer(game, "Maia", 2, "g2g4")
    wanda.was_told("G four")
    wanda.page.get_by_label("Type your move").fill("Qh4")
    wanda.page.keyboard.press("Enter")
    wanda.sees("You win. It will be archived")
    club.start()
    wanda.sees("0–1")
    assert archived(club) == 1


def test_two_at_a_table_learn_each_others_names_only_when_both_have_asked(club, lichess, link):
    room, players, frames = open_room(club.guest()), [link("Wanda"), link("Boris")], []
    wanda, boris = players
    boris.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame))
    )
    for player, color in zip(players, ("white", "black"), strict=True):
        player.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        player.page.goto(f"/room/{room}")
        player.button(f"Sit as {color} at table 3").click()
    wanda.button("Propose it on lichess").click()
    boris.sees(", on lichess")
    assert not any("Wanda" in frame for frame in frames)
    boris.button("Agree").click()
    for player, move in zip(players * 2, ("e4", "e5", "draw", "yes"), strict=True):
        if move == "yes":
            player.sees("offers a draw")
        else:
            player.has_the_move()
        player.type(move)
    for player in players:
        player.sees("½–½")
        assert "/room/" in player.page.url
    assert [game.players for game in lichess.games.values()] == [
        {"white": "Wanda", "black": "Boris"}
    ]
    assert archived(club) == 2


def test_two_tabs_share_one_stream_and_answer_challenges_and_play_the_ai(lichess, link):
    wanda = link("Wanda")
    second = Player(wanda.page.context.new_page())
    second.page.goto("/lichess")
    begun_on_lichess = lichess.start("Wanda", 1, clock=None)
    lichess.offer("Vera", "Wanda")
    second.button("Decline").click()
    expect(wanda.button("Decline")).to_have_count(0)
    assert [line for line, _ in lichess.requests].count(EVENTS) == 1
    assert not any(begun_on_lichess.id in line for line, _ in lichess.requests)
    del lichess.games[begun_on_lichess.id]
    lichess.offer("Maia", "Wanda", clock=None, color="black")
    second.button("Accept").click()
    second.has_the_move()
    wanda.page.close()
    second.type("d4")
    [game] = lichess.games.values()
    eventually(lambda: game.board.ply())
    expect(second.page.locator(".moves button")).to_have_count(1)
    second.button("Abort").click()
    second.page.get_by_role("link", name="Another on lichess").click()
    choose(second, "Computer", "White", "No clock")
    second.button("Play lichess’s computer").click()
    second.sees("lichess AI, level 3")
    second.sees("lichess · Easy · No clock")
    expect(second.page.get_by_role("timer")).to_have_count(0)
    assert lichess.open[EVENTS] == 1


def test_limits_a_dead_token_and_the_ways_of_leaving(club, lichess, link):
    wanda = link("Wanda")
    for _ in range(5):
        wanda.button("Find an opponent").click()
        eventually(lambda: lichess.seeks)
        wanda.button("Stop waiting").click()
        eventually(lambda: not lichess.seeks)
    wanda.button("Find an opponent").click()
    wanda.sees("five new games a minute")

    lichess.tokens.clear()
    wanda.page.get_by_role("radio", name="By name").click()  # `check` would find it gone again.
    wanda.sees("Link your account again")
    lichess.signed_in = None
    wanda.button("Link my lichess account").click()
    wanda.sees("nothing is linked")
    lichess.signed_in = "Wanda"
    wanda.button("Link my lichess account").click()
    wanda.sees("and connected")
    wanda.button("Unlink").click()
    eventually(lambda: not (lichess.tokens or club.sql("SELECT * FROM lichess_links")))
    wanda.button("Link my lichess account").click()
    wanda.sees("and connected")
    wanda.page.goto("/account")
    wanda.button("Sign out").click()
    eventually(lambda: not lichess.tokens)
    assert "lio_" not in wanda.page.evaluate("JSON.stringify(localStorage)")


def test_a_429_stops_every_call_and_the_player_is_told(lichess, link):
    wanda = link("Wanda")
    lichess.too_many = True
    wanda.button("Find an opponent").click()
    wanda.was_told("a pause of one minute")
    lichess.too_many, asked = False, len(lichess.requests)
    wanda.page.goto("/puzzles")
    wanda.sees("Nothing is sent to it for a minute")
    assert len(lichess.requests) == asked


def test_puzzles_are_solved_by_voice_and_the_first_result_of_each_is_sent(lichess, link):
    wanda = link("Wanda")
    wanda.page.get_by_role("link", name="Puzzles").click()
    wanda.hears("White is to move")
    wanda.converse("bishop takes f seven", "Right. After king to E seven")
    wanda.converse("knight to d five", "Solved.")
    wanda.sees("Your puzzle rating is 1512")
    wanda.hears("White is to move")
    wanda.page.get_by_label("Blindfold").check()
    expect(wanda.page.locator("cg-board")).to_have_count(0)
    wanda.converse("where is the white king", "E one")
    wanda.converse("knight to d five", "That is not it")
    wanda.converse("I give up", "The move was bishop takes")
    eventually(lambda: [solution["win"] for solution in lichess.solutions] == [True, False])


def test_tv_holds_a_result_through_a_game_change_on_its_page_and_shows_on_the_wall(
    club, lichess, player
):
    player.page.goto("/tv")
    player.sees("Nona")
    lichess.results["tv000001"] = {"status": "mate", "winner": "white"}
    lichess.tv["best"].append(featured("tv000002", "Judit", "Hou"))
    player.sees("White wins")
    player.page.wait_for_timeout(1_500)
    assert player.page.get_by_text("Nona").count() == 1
    player.sees("Judit")
    lichess.tv["crazyhouse"].append(
        featured("tv000003", fen="4k3/8/8/8/8/8/8/Q~3K3/PPnn w - - 0 40")
    )
    player.page.get_by_label("Channel").select_option("crazyhouse")
    player.sees("The pockets are not shown")
    expect(player.page.locator("cg-board piece")).to_have_count(3)

    player.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    player.page.goto(f"/room/{open_room(club.guest())}")
    player.page.get_by_label("The wall shows you").select_option("tv:best")
    player.sees("Judit")
    player.page.reload()
    player.sees("Judit")
