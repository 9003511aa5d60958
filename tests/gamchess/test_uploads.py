from uuid import uuid4

import pytest

from tests.support.gambit import Gambit, play_out, relay_game

pytestmark = pytest.mark.storage


def upload(white, black=None, **changes):
    seats = {"white_steam_id": white.id, "black_steam_id": black.id if black else "0"}
    return (
        {"client_game_id": str(uuid4()), "pgn": "1. f3 e5 2. g4 Qh4# 0-1", "result": "0-1"}
        | seats
        | changes
    )


def test_a_repeat_gives_the_stored_game_to_its_players_and_nobody_else(club, browser_of):
    white, black, thief = Gambit(club), Gambit(club), Gambit(club)
    browser, game = browser_of(black), upload(white, black)
    stored = white("POST /games", game)
    assert black("POST /games", game | {"result": "*"}) == stored
    assert stored["pgn"] not in str(thief("POST /games", game | {"white_steam_id": thief.id}, 403))
    [listed] = browser.get("/api/games").json()["games"]
    assert (listed["uploaded"], listed["you"], listed["terms"]) == (True, "black", None)
    assert browser.get(f"/api/games/{listed['id']}").json()["moves"][-1]["san"] == "Qh4#"
    browser.delete(f"/api/games/{listed['id']}").raise_for_status()
    assert (black("GET /games")["games"], white("GET /games?limit=x&offset=-4")["games"]) == (
        [],
        [stored],
    )


def test_any_pgn_comes_back_as_it_was_sent_up_to_the_limit(club, browser_of):
    client, texts = Gambit(club), ["not\0 a game ♞\r\n", "x" * 262_144]
    assert [client("POST /games", upload(client, pgn=pgn))["pgn"] for pgn in texts] == texts
    for pgn in ("", "é" * 131_073, "x" * 300_000):
        client("POST /games", upload(client, pgn=pgn), 400)
    assert browser_of(client).get("/api/games.pgn").text.count('[Result "0-1"]') == 2


def test_a_relay_game_that_is_also_uploaded_is_in_the_web_archive_once(club, browser_of):
    game, white, black = relay_game(club)
    play_out(game, white, black, "f2f3 e7e5 g2g4 d8h4")
    thief = Gambit(club)
    thief("POST /games", upload(thief, client_game_id=game), 403)
    assert (
        white("POST /games", upload(white, thief, client_game_id=game))["black_steam_id"]
        == black.id
    )
    for client in (white, black):
        client("POST /games", upload(white, black, client_game_id=game.upper()))
        assert len(client("GET /games")["games"]) == 1
        assert [
            listed["id"] for listed in browser_of(client).get("/api/games").json()["games"]
        ] == [game]


def test_a_game_uploaded_before_its_other_player_joined_reaches_their_web_archive(club, browser_of):
    white, late = Gambit(club), Gambit(club)
    white("POST /games", upload(white, late))
    assert len(late("GET /games")["games"]) == 1
    assert [game["you"] for game in browser_of(late).get("/api/games").json()["games"]] == ["black"]
