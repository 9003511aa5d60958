import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import Player, browser_player
from tests.support.club import PASSWORD, Club, eventually, new_name
from tests.support.identity import services

PGN = Path(__file__).parents[1] / "archive" / "club.pgn"


def come_in(player, name, button="Join"):
    player.page.get_by_label("Name", exact=True).fill(name)
    player.page.get_by_label("Password").fill(PASSWORD)
    player.button(button).click()


def join(player):
    player.page.goto("/join")
    come_in(player, name := new_name())
    player.sees("Quick pairing")
    return name


def test_two_people_join_meet_in_a_pool_and_keep_a_rated_game_that_a_third_cannot_see(
    club, player, friend
):
    names = {player: join(player), friend: join(friend)}
    player.button("Easy 5+0").click()
    friend.button("Easy 5+0 1 waiting").click()
    for one in names:
        one.sees("1200?")
        one.button("I’m ready").click()
    player.sees("You play")
    white, black = (
        (player, friend) if player.page.get_by_text("You play white").count() else (friend, player)
    )
    for ply, said in enumerate(
        ["pawn to f three", "pawn to e five", "pawn to golf four", "queen to h four"]
    ):
        mover = black if ply % 2 else white
        mover.has_the_move()
        mover.speak(said) if ply % 2 else mover.type(said)
    black.sees("1362? +162")
    white.was_told("Your rating is 1038, down 162.")
    game = black.page.url

    black.page.get_by_role("link", name="Leaderboard").click()
    black.page.get_by_role("main").get_by_role("link", name=names[black], exact=True).click()
    black.sees("1 won · 0 drawn · 0 lost")
    black.page.get_by_role("link", name="Games").click()
    black.page.get_by_label("Result").select_option("Won")
    black.page.get_by_role("link", name=names[white]).click()
    black.page.get_by_label("Show what I said").check()
    expect(black.page.locator(".moves q")).to_have_text(["pawn to e5", "queen to h4"])
    black.page.keyboard.press("ArrowLeft")
    expect(black.page.locator(".moves [aria-current=true]")).to_have_text("g4")
    expect(black.page.locator("cg-board .last-move:visible")).to_have_count(2)
    with black.page.expect_download() as download:
        black.page.get_by_role("link", name="PGN").click()
    pgn = download.value.path().read_text()
    assert '[BlackRatingDiff "+162"]' in pgn
    assert re.search(r"Qh4#\s\{\[%clk 0:0[45]:\d\d\]\}\s0-1", pgn)

    third = club.member()
    assert third.get(f"/api/games/{game.rsplit('/')[-1]}/pgn").status_code == 404
    white.page.goto("/account")
    white.button("Sign out").click()
    white.page.get_by_role("link", name="Sign in").click()
    come_in(white, third.name, "Sign in")
    white.sees("Quick pairing")
    white.page.goto(game)
    white.sees("There is no such game.")


def test_settings_follow_a_guest_into_an_account_and_onto_another_device(player, friend):
    player.page.goto("/")
    player.page.get_by_role("radio", name="Blindfold").check()
    player.button("Post an advert").click()
    player.button("Withdraw").click()
    name = join(player)
    player.button("Settings").click()
    with player.page.expect_response("**/preferences"):
        player.page.get_by_role("radio", name="While I hold space").check()
    friend.page.goto("/sign-in")
    come_in(friend, name, "Sign in")
    expect(friend.page.get_by_role("radio", name="Blindfold")).to_be_checked()
    friend.button("Settings").click()
    expect(friend.page.get_by_role("radio", name="While I hold space")).to_be_checked()


def test_a_challenge_and_an_advert_each_bring_both_to_one_table(player, friend):
    join(player)
    name = join(friend)
    player.button("Challenge a member").click()
    player.page.get_by_label("Member’s name").fill(name)
    player.button("Send the challenge").click()
    friend.button("Accept").click()
    player.button("Abort").click()
    friend.page.get_by_role("link", name="New game").click()
    friend.button("Post an advert").click()
    player.page.get_by_role("link", name="New game").click()
    player.button("Play").click()
    for one in (player, friend):
        one.sees("Test your microphone")
    assert player.page.url == friend.page.url


def test_a_file_is_imported_from_the_page_and_replayed(player):
    join(player)
    player.page.get_by_role("link", name="Games").click()
    file = {
        "name": "club.pgn",
        "mimeType": "text/plain",
        "buffer": PGN.read_bytes().replace(b"Ke7", b"Ke6"),
    }
    player.page.get_by_label("Import a PGN file").set_input_files(file)
    player.sees("2 imported, 0 already there, 1 not read.")
    player.sees("move 4... 'Ke6' is not legal there")
    player.page.get_by_role("link", name="Müller").last.click()
    expect(player.page.locator(".moves button")).to_have_count(19)


def test_the_host_becomes_admin_through_steam_adds_clerk_and_closes_the_door(playwright, tmp_path):
    with (
        services() as outside,
        Club(tmp_path, **outside.settings) as club,
        browser_player(playwright, club.url) as host,
    ):
        [link] = re.findall(r"/ticket#\S+", club.log.read_text())
        host.page.goto(link)
        host.page.get_by_role("link", name="Continue with Steam").click()
        host.page.get_by_role("link", name="Add Clerk").click()
        host.sees(re.compile("You sign in with (Clerk or Steam|Steam or Clerk)"))
        host.page.goto(link)
        host.button("Become admin").click()
        host.page.get_by_label("Members only").click()
        eventually(lambda: not club.stranger().get("/api/me").json()["may_join"])
        host.button("Make an invitation").click()
        invitation = host.page.get_by_label("It lets one person join").input_value()
        host.page.context.clear_cookies()
        host.page.goto("/")
        host.sees("This club is by invitation.")
        host.page.goto(invitation)
        come_in(host, "Newcomer")
        host.sees("Quick pairing")


def test_a_guest_who_joins_in_another_tab_plays_on_in_this_one(club, player):
    boris = player.sit_in(club)
    player.page.get_by_role("link", name="Join").click()
    with player.page.context.expect_page() as opened:
        player.page.get_by_role("link", name="Use a new tab").click()
    second = Player(opened.value)
    come_in(second, new_name())
    boris.hears("Your opponent is here.")
    boris.until(lambda: any(news.get("white", {}).get("member") for news in boris.received))
    expect(player.page.get_by_text("Connection lost")).to_have_count(0)
    second.page.get_by_role("link", name="Back to it").click()
    player.button("Listen here").click()
    second.sees("another tab or device, which has the microphone")
    expect(player.page.locator(".capsule")).to_have_attribute("data-open", "true")
    player.type("e4")
    assert boris.until(lambda: boris.sans) == "e4"


def test_an_advert_outlasts_a_restart_unless_it_was_withdrawn(playwright, tmp_path):
    def adverts():
        return club.get("/api/adverts").json()

    with Club(tmp_path) as club, browser_player(playwright, club.url) as player:
        join(player)
        player.button("Post an advert").click()
        expect(player.button("Withdraw")).to_be_visible()
        player.page.reload()
        player.sees("1 online")
        club.kill()
        club.start()
        eventually(adverts)
        player.button("Withdraw").click()
        player.sees("None just now")
        club.kill()
        player.sees("Connection lost")
        club.start()
        expect(player.page.get_by_text("Connection lost")).to_have_count(0)
        assert adverts() == []
