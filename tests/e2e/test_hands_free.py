"""After one click, the only input is the microphone, and the only output is what was spoken."""

import json

import pytest

from tests.support.arena import Entrant, create_arena
from tests.support.browser import browser_player
from tests.support.club import Club, eventually, next_of, terms
from tests.support.room import Visitor, open_room


@pytest.fixture
def hands_free(player):
    player.page.goto("/")
    player.button("Play hands-free").click()
    player.hears("Hands-free is on.")
    return player


def test_from_the_front_page_through_a_blindfold_game_to_a_rematch(club, hands_free):
    player, friend = hands_free, club.guest("Boris")
    player.converse("play blindfold, ten minutes, with black", "a game: blindfold, 10 minutes.")
    player.hears("the colours are drawn")
    lobby = club.socket(friend, "/ws/lobby")
    lobby.send(json.dumps({"type": "seek", "pools": ["blindfold 10+0"]}))
    boris = club.sit(friend, next_of(lobby, "game")["game"])
    boris.keep_reading()
    white = boris.snapshot["you"] == "black"
    player.hears(f"You are {'white' if white else 'black'}, against Boris.")
    boris.send("ready")
    player.converse("I'm ready", "The game has started.")

    def rank(as_white):
        return ["one", "two", "three", "four", "five", "six", "seven", "eight"][
            as_white - 1 if white else 8 - as_white
        ]

    def theirs(move):
        """The same game is played with either colour, mirrored."""
        boris.say(move if white else move.translate(str.maketrans("12345678", "87654321")))

    if not white:
        theirs("e6")
    for said, heard, answer in (
        (f"knight to f {rank(3)}", "knight to F", "c6"),
        (f"pawn to delta {rank(3)}", "pawn to D", "d6"),
    ):
        player.converse(said, f"You played {heard}")
        theirs(answer)
        player.hears("Pawn to")
    player.converse(f"knight to delta {rank(2)}", "Say first or second.")
    player.converse("the first one", "You played knight B to D")
    player.converse("how much time do I have", "Your opponent has")
    theirs("Qc7")
    player.hears("Queen to C")
    boris.say("draw")
    player.hears("Your opponent offers a draw.")
    player.converse("no thanks", "You declined the draw.")
    boris.say("resign")
    boris.say("yes")
    player.hears("Your opponent resigned. You win.")
    player.converse("go to the start", "The first position.")
    player.converse("next move", "1. white: ")
    player.converse("I want a rematch", "You asked for a rematch.")
    boris.say("yes")
    player.hears(f"You are {'black' if white else 'white'}, against Boris.")
    assert {move["input"] for move in boris.moves[not white :: 2]} == {"voice"}


def test_parlors_voice_and_ears_obey_and_a_drill_and_the_computer_are_a_sentence_away(hands_free):
    player = hands_free
    player.converse("speak faster", "Like this.")
    assert player.page.evaluate("JSON.parse(localStorage['parlor.settings']).state.rate") == 1.25
    player.converse("once more", "Like this.")
    player.converse("stop listening", "Asleep.")
    player.speak("play the computer", 0.6)
    player.converse("start listening", "Listening.")
    assert not any("Computer" in said for said in player.page.evaluate("spoken"))
    player.converse("square colours", "What colour is")
    player.converse("it's dark", "What colour is")
    player.converse("play the computer, level three", "against Computer, level 3.")


def test_a_room_an_arena_and_a_challenge_by_voice(playwright, tmp_path, models):
    with Club(tmp_path, model_dir=models) as club, browser_player(playwright, club.url) as player:
        player.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        player.page.request.post(
            "/api/members", data={"name": "Wanda", "password": "correct horse"}
        )
        boris = club.member()
        Visitor(club, boris, open_room(boris)).sit(2, "black")
        arena = create_arena(boris)
        player.page.goto("/")
        player.button("Play hands-free").click()
        player.converse("go to the room", "You are in The club room.")
        player.converse("who is here", f"{boris.name}, at table 2, as black.")
        player.converse("sit at table two", "You sit at table 2, as white.")
        player.converse("play easy as black", "Your chair plays white.")
        player.converse("join the arena", "You are in the arena.")
        seat = Entrant(club, boris, arena).enter().sit()
        seat.keep_reading()
        player.hears(f"against {boris.name}.")
        assert "/room/" in player.page.url
        seat.say("resign")
        seat.say("yes")
        player.hears("You are number 1 of 2, with 2 points.")
        player.converse("withdraw from the arena", "You have withdrawn.")
        player.converse("stand up", "You stand up.")
        player.converse("go home", "front page")
        boris.post("/api/challenges", json={"name": "Wanda", "choice": terms(rated=True)})
        player.hears("challenges you: easy, 10 minutes, rated.")
        player.converse("accept the challenge", "Say ready to begin.")
        eventually(lambda: "/game/" in player.page.url)
