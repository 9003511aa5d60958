import asyncio

from parlor.archive.games import WORDS_KEPT, forget_old_words
from parlor.infra.database import Database
from parlor.infra.time import date
from parlor.play import store
from tests.support.club import Club, play


def test_a_game_is_listed_for_its_players_alone(club):
    white, black = club.friend_game()
    play(white, black, "f3 e5 g4 Qh4")
    [listed] = black.guest.get("/api/games").json()
    assert (listed["you"], listed["winner"], listed["opponent"]["name"]) == (
        "black",
        "black",
        "Wanda",
    )
    assert club.guest().get("/api/games").json() == []


def test_words_go_after_seven_weeks_and_the_moves_stay(tmp_path):
    with Club(tmp_path) as club:
        white, black = club.friend_game()
        play(white, black, "e2e4")

    async def first_move_after(age):
        database = Database(club.data / "parlor.sqlite3")
        await forget_old_words(database, date() + age)
        _, game = await store.load(database, white.game)
        await database.close()
        return game.plies[0].san, game.plies[0].words

    assert asyncio.run(first_move_after(WORDS_KEPT - 60_000)) == ("e4", "e2e4")
    assert asyncio.run(first_move_after(WORDS_KEPT + 1)) == ("e4", "")
