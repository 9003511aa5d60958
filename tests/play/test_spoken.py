"""Speech streamed in real time into a live game."""

import psutil
import pytest

from tests.support.club import Club, get_ready, play
from tests.support.speech import listening, speak, stream


@pytest.mark.parametrize("pause", [0.05, 0.6, 1.95])
def test_a_slip_of_the_tongue_is_corrected_after_any_pause_up_to_two_seconds(club, pause):
    white, black = club.friend_game()
    speak(white, "knight to f three", pause, "no, knight to c three")
    black.until(lambda: black.sans == "Nc3")
    assert pause < 0.2 or "Your opponent took that back: a slip of the tongue." in black.told
    assert black.moves[0]["clock_ms"] < 600_000 - 1_000 * (pause + 1.5)


def test_a_bare_no_takes_the_move_back_and_the_next_words_replace_it(club):
    white, black = club.friend_game()
    speak(white, "knight to f three", 0.6, "no", 0.7, "pawn to e four")
    assert black.until(lambda: black.sans == "e4")


def test_a_move_stands_once_two_seconds_have_passed(club):
    white, _ = club.friend_game()
    speak(white, "knight to f three", 3, "no, knight to c three")
    assert (white.sans, white.live) == ("Nf3", False)


def test_a_slip_that_would_draw_is_corrected_and_one_that_stands_draws(club):
    white, black = club.friend_game()
    play(white, black, "Nf3 Nf6 Nc3 Ng8 Nb1 Nc6 Ng1 Nb8")
    speak(white, "knight to f three", 0.6, "no, pawn to e four")
    for seat in (white, black):
        seat.until(lambda seat=seat: seat.sans.endswith("Nb8 e4"))
    play(white, black, "e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    speak(black, "knight to g eight")
    white.until(lambda: white.state["drawn"])
    assert (white.state["may"], white.state["clock_runs"]) == ([], False)
    assert white.result() == (None, "repetition")
    assert white.told[-2] == "Knight to g8."


def test_the_computer_waits_for_a_correction(club):
    seat = club.computer_game()
    speak(seat, "knight to f three", 1.9, "no, knight to c three")
    seat.until(lambda: len(seat.moves) == 2)
    assert seat.moves[0]["san"] == "Nc3"
    assert seat.moves[1]["clock_ms"] > 599_000


def test_captions_firm_up_and_a_question_is_answered_by_voice(club):
    white, black = club.friend_game()
    play(white, black, "d4 d5 Nf3 Nf6")
    speak(white, "knight to delta two", 0.5)
    white.until(lambda: white.question)
    speak(white, "the second one")
    white.until(lambda: white.sans.endswith("Nfd2"))
    captions = [
        (news["state"], news["words"]) for news in white.received if news["type"] == "caption"
    ]
    assert any(state == "listening" and words.startswith("knight") for state, words in captions)


def test_half_heard_speech_dies_with_its_position(club):
    white, black = club.friend_game()
    stream(listening(white), 0.3, "knight", 0.3)
    play(white, black, "e4 e5")
    speak(white, "f three")
    assert white.until(lambda: len(white.moves) == 3 and white.sans) == "e4 e5 f3"


def test_a_stalled_recogniser_is_announced_and_costs_no_time(tmp_path, encoder):
    with Club(tmp_path, model_dir=encoder.parent) as club:
        white, black = club.friend_game(clock=(4, 0), start=False)
        listening(white)
        workers = psutil.Process(club.process.pid).children()
        for worker in workers:
            worker.suspend()
        get_ready(white, black)
        speak(white, "knight to f three")
        stream(white, 4)
        black.catch_up()
        for worker in workers:
            worker.resume()
        assert black.until(lambda: black.sans or black.state["result"]) == "Nf3"
        assert white.until(lambda: white.recogniser["status"] == "busy")
