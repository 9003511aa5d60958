"""Against a stand-in. It answers with moves other than those spoken, to show who was believed."""

import pytest

from tests.support.club import Club, eventually, play
from tests.support.deepgram import KEY, Deepgram
from tests.support.speech import speak


@pytest.fixture
def deepgram():
    return Deepgram()


@pytest.fixture
def seats(deepgram, tmp_path, encoder):
    with (
        deepgram.running() as url,
        Club(tmp_path, deepgram_key=KEY, deepgram_url=url, model_dir=encoder.parent) as club,
    ):
        eventually(lambda: club.recogniser == "ready", 60)
        white, black = club.friend_game()
        white.until(lambda: white.recogniser and deepgram.keyterms)
        yield white, black
    assert KEY not in club.log.read_text()


def test_deepgram_hears_the_move_with_captions_and_each_turns_keyterms(deepgram, seats):
    white, black = seats
    assert "Deepgram" in white.recogniser["detail"]
    deepgram.transcripts += ["porn to", "d for"]
    speak(white, "knight", 0.7, "three")
    assert black.until(lambda: black.sans) == "d4"
    captions = [
        (news["state"], news["words"]) for news in white.received if news["type"] == "caption"
    ]
    assert ("listening", "pawn") in captions
    assert "porn" not in str(white.received)
    eventually(lambda: "f6" in deepgram.keyterms and "f3" not in deepgram.keyterms)


def test_deepgram_gets_audio_only_on_the_players_own_turn_and_is_kept_alive(deepgram, seats):
    white, black = seats
    deepgram.transcripts.append("e4")
    speak(white, "pawn")
    black.until(lambda: black.moves)
    black.say("e5")
    white.until(lambda: len(white.moves) == 2)
    white.say("draw")
    black.until(lambda: black.question and black.live)
    sent, alive = deepgram.audio_bytes, deepgram.keep_alives
    speak(black, "I accept the draw")
    assert black.result() == (None, "agreement")
    eventually(lambda: deepgram.keep_alives > alive)
    assert deepgram.audio_bytes - sent <= 1_920  # At most the silence that ends Black's turn.


def test_a_doubtful_transcript_is_asked_about_and_never_a_strike(deepgram, seats):
    white, _ = seats
    deepgram.transcripts += ["queen h5", "e4"]
    deepgram.confidence = 0.5
    speak(white, "queen")
    white.hears("did not catch")
    speak(white, "pawn")
    white.hears("Pawn to e4? Say yes or no.")
    assert (white.sans, white.state["white"]["strikes"]) == ("", 0)


def test_a_host_that_takes_no_configure_gets_its_keyterms_on_a_new_socket(deepgram, seats):
    deepgram.takes_configure = False
    play(*seats, "e4 e5")
    eventually(
        lambda: (
            "h5" in deepgram.keyterms and "a6" in deepgram.keyterms and len(deepgram.sockets) > 3
        )
    )


@pytest.mark.parametrize("failure", ["silence", "hang-up"])
def test_the_local_recogniser_takes_over_mid_game_until_deepgram_is_back(deepgram, seats, failure):
    white, black = seats
    deepgram.answers = deepgram.is_up = False
    if failure == "hang-up":
        deepgram.hang_up()
    speak(white, "knight to f three")
    assert black.until(lambda: black.sans) == "Nf3"
    white.until(lambda: "club's own recogniser" in white.recogniser["detail"])
    assert black.moves[0]["clock_ms"] > 590_000

    deepgram.answers = deepgram.is_up = True
    white.until(lambda: "sends your audio" in white.recogniser["detail"] and white.moves)
    play(white, black, "e5")
    deepgram.transcripts.append("h4")
    speak(white, "pawn")
    assert white.until(lambda: len(white.moves) == 3 and white.sans) == "Nf3 e5 h4"


def test_a_player_who_opts_out_is_heard_by_the_clubs_own_recogniser(deepgram, seats):
    white, black = seats
    white.send("manner", private=True)
    white.until(lambda: "Deepgram" not in white.recogniser["detail"])
    deepgram.transcripts += ["d for"]
    speak(white, "knight to f three")
    assert black.until(lambda: black.sans) == "Nf3"
    assert deepgram.transcripts == ["d for"]
