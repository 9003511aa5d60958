import pytest

from parlor.infra.time import date
from tests.support.club import Club, account, play, terms

pytestmark = pytest.mark.storage

FOOLS_MATE = "f3 e5 g4 Qh4"


def modes(member):
    return {
        mode["mode"]: mode
        for mode in member.get("/api/profile", params={"name": member.name}).json()["modes"]
    }


def test_a_rated_game_shows_the_rating_before_and_after_and_changes_one_mode(club):
    white, black = club.friend_game(club.member(), club.member(), mode="blindfold", rated=True)
    assert white.state["black"]["rating"] == {"value": 1200, "provisional": True}
    white.say("position")
    assert "only for the moves and clocks" in white.expect("refusal")["reason"]
    play(white, black, FOOLS_MATE)
    assert [black.state[color]["new_rating"]["value"] for color in ("white", "black")] == [
        1038,
        1362,
    ]
    assert white.told[-1] == "Your rating is 1038, down 162."
    [(mode, record)] = modes(black.guest).items()
    assert (mode, record["wins"], [day["value"] for day in record["history"]]) == (
        "blindfold",
        1,
        [1362],
    )
    leaders = club.stranger().get("/api/leaderboard/blindfold")
    names = [leader["name"] for leader in leaders.json()]
    assert names.index(black.guest.name) < names.index(white.guest.name)
    assert white.game not in leaders.text + str(record)


@pytest.mark.parametrize(
    ("moves", "words", "rated"),
    [("e4", "abort", True), ("", "resign", True), ("e4 e5", "resign", False)],
)
def test_an_aborted_unplayed_or_casual_game_is_not_rated(club, moves, words, rated):
    white, black = club.friend_game(club.member(), club.member(), rated=rated)
    play(white, black, moves)
    white.say(words)
    white.say("yes")
    white.result()
    assert modes(white.guest) == modes(black.guest) == {}


def test_a_game_against_the_computer_is_never_rated(club):
    member = club.member()
    game = member.post("/api/computer-games", json=terms(rated=True)).json()["game"]
    assert club.sit(member, game).snapshot["terms"]["rated"] is False


def test_games_that_end_at_once_are_each_rated_from_the_one_before(club):
    busy = club.member()
    games = [club.friend_game(busy, club.member(), rated=True) for _ in range(4)]
    for white, black in games:
        play(white, black, "f3 e5 g4")
    for _, black in games:
        black.say("Qh4")
    sides = [
        white.until(lambda white=white: white.state["result"] and white.state["white"])
        for white, _ in games
    ]
    steps = sorted(
        ((side["rating"]["value"], side["new_rating"]["value"]) for side in sides), reverse=True
    )
    assert [before for before, _ in steps] == [1200, *(after for _, after in steps[:-1])]
    assert modes(busy)["easy"]["losses"] == 4


def test_a_result_and_its_ratings_are_stored_together_or_not_at_all_and_only_once(tmp_path):
    with Club(tmp_path) as club:
        white, black = club.friend_game(club.member(), club.member(), rated=True)
        play(white, black, "f3 e5 g4")
        in_the_way = (
            "INSERT INTO rating_changes SELECT black, 'board', 1, id, 0, 0, 0, 0, 0 FROM games"
        )
        club.sql(in_the_way)
        black.say("Qh4")
        assert "could not be saved" in black.expect("refusal")["reason"]
        club.sql("DELETE FROM rating_changes WHERE mode = 'board'")
        for expected in ("f3 e5 g4", "f3 e5 g4 Qh4#", "f3 e5 g4 Qh4#"):
            club.kill()
            club.start()
            black = club.sit(black.guest, black.game)
            assert black.sans == expected
            black.say("Qh4")
            black.result()
        assert black.state["black"]["new_rating"]["value"] == 1362
        assert club.sql("SELECT count(*) FROM rating_changes") == [(2,)]
        assert account(black.guest)["member"]


def test_an_idle_leader_gives_way_to_a_settled_one(tmp_path):
    with Club(tmp_path) as club:
        for place in range(51):
            club.sql(
                "INSERT INTO players (id, name, created_at) VALUES (?1, ?1, 0)", f"place {place}"
            )
            played_at = date() if place == 50 else 0
            club.sql(
                "INSERT INTO ratings VALUES (?, 'easy', ?, 60, FALSE, 9, 0, 9, ?)",
                f"place {place}",
                2_000 - place,
                played_at,
            )
        assert [
            leader["name"] for leader in club.stranger().get("/api/leaderboard/easy").json()[:2]
        ] == ["place 50", "place 0"]
