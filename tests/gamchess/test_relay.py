import time
from functools import partial

from tests.support.club import Club, eventually, terms
from tests.support.gambit import Gambit, play_out, relay_game
from tests.support.room import together


def test_the_resigner_loses_and_the_final_clocks_are_kept(club):
    game, white, black = relay_game(club)
    time.sleep(0.3)
    ended = white(f"POST /relaygame/{game}/resign")
    assert (ended["status"], ended["reason"]) == ("black_won", "Resignation")
    assert black.state(game)["white_ms"] == ended["white_ms"] <= 179_700


def test_moves_are_checked_and_results_derived(club):
    game, white, black = relay_game(club, "-")
    for uci in ("e2e5", "0000", "e7e5", "é2e4"):
        assert white.move(game, uci, 409)["ply"] == 0
    white.move(game, "e2e4", 400, fen="")
    lie = white.move(game, "e2e4", over=True, result="white_won", reason="Checkmate")
    assert (lie["status"], lie["untimed"], lie["fen"].split()[:2]) == (
        "live",
        True,
        ["rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", "b"],
    )
    assert play_out(game, black, white, "e7e5 g1f3 g8f6 f1e2 f8e7 e1h1")["moves"][-1] == "e1g1"
    ended = play_out(game, black, white, "b8c6 b1c3 c6b8 c3b1 " * 2)
    assert (ended["status"], ended["reason"]) == ("draw", "Threefold repetition")
    Gambit(club)(f"GET /relaygame/{game}", status=404)


def test_a_flag_falls_as_soon_as_the_clock_shows_nothing(club):
    game, white, _ = relay_game(club, "1+0")
    time.sleep(1.05)
    late = white.move(game, "e2e4")
    assert [late[key] for key in ("status", "reason", "ply", "white_ms")] == [
        "black_won",
        "Out of time",
        0,
        0,
    ]


def test_a_draw_can_be_offered_at_once_and_any_move_clears_it(club):
    game, white, _ = relay_game(club)
    assert white(f"POST /relaygame/{game}/draw-offer")["draw_offer"] == "w"
    white(f"POST /relaygame/{game}/draw-accept", status=409)
    assert white(f"POST /relaygame/{game}/draw-decline")["draw_offer"] == "w"
    assert white.move(game, "e2e4")["draw_offer"] == ""
    white(f"POST /relaygame/{game}/draw", status=409)
    assert white(f"POST /relaygame/{game}/abort")["status"] == "aborted"


def test_one_joiner_wins_and_a_matched_advert_always_has_its_game_and_each_ones_colour(club):
    opener, joiners, polls, answers = Gambit(club), [Gambit(club) for _ in range(4)], [], {}
    advert = opener.advertise()

    def poll():
        while not polls or polls[-1]["status"] == "open":
            polls.append(opener(f"GET /matchmaking/{advert}"))

    def join(joiner):
        answers[joiner] = joiner.ask(f"POST /matchmaking/{advert}/join")

    together(poll, *(partial(join, joiner) for joiner in joiners))
    assert sorted(answer.status_code for answer in answers.values()) == [200, 409, 409, 409]
    [(winner, joined)] = [
        (joiner, answer.json()) for joiner, answer in answers.items() if answer.is_success
    ]
    assert polls[-1]["game_id"] == joined["game_id"]
    assert (
        winner(f"GET /matchmaking/{advert}")["your_color"]
        == joined["your_color"]
        != polls[-1]["your_color"]
    )


def test_a_player_can_play_themselves_to_an_agreed_draw_and_it_is_not_rated(club, browser_of):
    client = Gambit(club)
    earlier, advert = client.advertise(), client.advertise()
    assert client(f"GET /matchmaking/{earlier}")["status"] == "closed"
    game = client(f"POST /matchmaking/{advert}/join")["game_id"]
    play_out(game, client, client, "e2e4 e7e5")
    assert client(f"POST /relaygame/{game}/draw-offer")["draw_offer"] == "w"
    assert client(f"POST /relaygame/{game}/draw-accept")["status"] == "draw"
    [listed] = browser_of(client).get("/api/games").json()["games"]
    assert (listed["score"], listed["terms"]["rated"]) == ("1/2-1/2", False)


def test_each_side_is_offered_only_what_it_can_play_and_a_client_can_take_a_browsers_advert(club):
    client, hosts = Gambit(club), [club.guest() for _ in range(3)]
    choices = (terms("board"), terms("blindfold"), terms("board", (0, 5)))
    adverts = [
        host.post("/api/adverts", json=choice).json()["id"]
        for host, choice in zip(hosts, choices, strict=True)
    ]
    listed = [advert["id"] for advert in client("GET /matchmaking")["matches"]]
    assert [advert in listed for advert in adverts] == [True, False, False]
    client(f"POST /matchmaking/{adverts[1]}/join", status=404)
    lobby = client.advertise(mode="join", lobby_id="109775241000000001")
    assert lobby not in hosts[0].get("/api/adverts").text
    assert hosts[0].post(f"/api/adverts/{lobby}/join").status_code == 404
    seat = club.sit(hosts[0], client(f"POST /matchmaking/{adverts[0]}/join")["game_id"])
    assert seat.state["clock_runs"]
    assert "no takeback" in seat.ask("take back")
    assert client(f"GET /matchmaking/{lobby}")["status"] == "open"


def test_a_game_goes_on_after_a_crash_and_a_client_that_stops_polling_forfeits(tmp_path, outside):
    with Club(tmp_path, polling_grace_s=1, **outside.settings) as club:
        game, white, black = relay_game(club, "-")
        play_out(game, white, black, "e2e4 e7e5")
        club.kill()
        club.start()
        assert black.state(game)["moves"] == ["e2e4", "e7e5"]
        white.move(game, "g1f3")
        eventually(lambda: time.sleep(0.2) or white.state(game)["status"] != "live")
        assert [black.state(game)[key] for key in ("status", "reason")] == [
            "white_won",
            "Abandoned",
        ]


def test_a_browser_player_who_never_came_loses_nothing(club):
    host, client = club.member(), Gambit(club)
    advert = host.post("/api/adverts", json=terms("board", (1, 0), rated=True)).json()["id"]
    assert client("GET /matchmaking")["matches"][0]["opener_name"] == f"Rated: {host.name}"
    joined = client(f"POST /matchmaking/{advert}/join")
    assert client.play_on(joined["game_id"], joined["your_color"], "e2e4")["status"] == "aborted"
    assert club.sql("SELECT * FROM ratings") == []
