import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.club import Club, get_ready, play


def test_two_friends_type_a_game_to_mate_and_neither_gets_the_others_words(club):
    white, black = club.friend_game()
    play(white, black, "f2f3 e7e5 g2g4 d8h4")
    assert white.result() == black.result() == ("black", "checkmate")
    assert [move["words"] for move in white.moves] == ["f2f3", "", "g2g4", ""]
    assert [move["words"] for move in black.moves] == ["", "e7e5", "", "d8h4"]
    assert white.told[-2:] == ["Queen to h4.", "Checkmate. You lose."]


def test_a_blindfold_player_is_sent_no_position_until_the_end(club):
    white, black = club.friend_game(mode="blindfold")
    play(white, black, "f3 e5 g4")
    second_tab = club.sit(white.guest, white.game)
    assert "/" not in json.dumps(white.received + black.received + second_tab.received)
    play(white, black, "Qh4")
    assert white.moves[0]["placement"] == "rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR"


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("{", "malformed"),
        ("[" * 5_000, "malformed"),
        ('{"type": "win"}', "malformed"),
        ('{"type": "move", "ply": "2", "uci": "g1f3"}', "ply"),
        ('{"type": "move", "ply": 2, "uci": "0000"}', "uci"),
        ('{"type": "move", "ply": 2, "uci": "g1f3", "clock": 9}', "clock"),
        ('{"type": "say", "ply": 2, "number": 11, "text": "\\ud800"}', "malformed"),
        ('{"type": "move", "ply": 0, "uci": "g1f3"}', "earlier position"),
        ('{"type": "move", "ply": 2, "uci": "g1g3"}', "not legal"),
        ('{"type": "say", "ply": 0, "number": 11, "text": "Nf3"}', "earlier position"),
        ('{"type": "say", "ply": 2, "number": 10, "text": "Nf3"}', "already been received"),
        ('{"type": "say", "ply": 2, "number": 11, "text": "hello"}', "not a move"),
        ('{"type": "answer", "to": "draw", "yes": true}', "no longer open"),
        ('{"type": "ready"}', "already ready"),
        ('{"type": "command", "command": "rematch"}', "Finish this game"),
        (b"odd", "16-bit"),
    ],
)
def test_a_bad_message_is_refused_and_changes_nothing(club, message, reason):
    white, black = club.friend_game(mode="board")
    play(white, black, "e4 e5")
    version = white.version
    white.socket.send(message)
    assert reason in white.expect("refusal")["reason"]
    play(white, black, "Nc3")
    assert (white.sans, white.version) == ("e4 e5 Nc3", version + 1)


@pytest.mark.parametrize("text", ["e4", "e5", "queen h4"])
def test_a_move_out_of_turn_is_neither_played_nor_a_strike(club, text):
    white, black = club.friend_game()
    black.say(text)
    assert black.expect("refusal")["reason"] == "It is not your turn."
    play(white, black, "d4")
    assert (black.sans, black.state["black"]["strikes"]) == ("d4", 0)


def test_a_stranger_cannot_tell_a_game_from_no_game(club):
    white, _ = club.friend_game()
    answers = set()
    for guest, game in [(club.guest(), white.game), (None, white.game), (white.guest, "unknown")]:
        with pytest.raises(ConnectionClosed) as closed:
            club.socket(guest, f"/ws/games/{game}").recv(10)
        answers.add((closed.value.rcvd.code, closed.value.rcvd.reason))
    [(code, reason)] = answers
    assert (code, reason.partition(".")[0]) == (4404, "There is no such game")


def test_two_moves_that_fit_are_asked_about_and_can_be_picked_by_pointer_in_any_mode(club):
    white, black = club.friend_game()
    play(white, black, "d4 d5 Nf3 Nf6")
    white.say("knight d2")
    white.hears("Knight b to d2, or knight f to d2? Say first or second.")
    white.send("move", ply=4, uci="f3d2")
    white.until(lambda: white.sans.endswith("Nfd2") and white.question is None)
    assert (white.moves[-1]["input"], white.moves[-1]["words"]) == ("typed", "knight d2")


def test_a_promotion_asks_for_its_piece_and_a_cancel_leaves_nothing_stuck(club):
    white, black = club.friend_game(mode="board")
    play(white, black, "a4 h5 a5 h4 a6 h3 axb7 hxg2")
    for answer in ("cancel", "knight"):
        white.send("move", ply=8, uci="b7a8")
        assert white.until(lambda: white.question)["text"].startswith("Promote to")
        white.say(answer)
        white.until(lambda: white.question is None)
    assert white.sans.endswith("bxa8=N")


def test_resigning_needs_its_own_yes(club):
    white, black = club.friend_game()
    for answer in ("no", "yes"):
        assert white.state["result"] is None
        white.say("I resign")
        white.until(lambda: white.question)
        white.say(answer)
        white.until(lambda: white.question is None)
    assert black.result() == ("black", "resignation")


def test_three_typed_illegal_moves_lose(club):
    white, black = club.friend_game()
    for text in ("Qh5", "knight takes rook", "e5", "O-O"):
        white.say(text)
    white.hears("Queen to h5 is not legal. Strike 1 of 3.")
    assert black.result() == ("black", "strikes")
    assert not any("h5" in told for told in black.told)


def test_a_draw_offer_reaches_the_opponent_and_opens_their_microphone(club):
    white, black = club.friend_game()
    play(white, black, "e4 e5")
    black.until(lambda: not black.live)
    white.say("would you like a draw?")
    black.until(lambda: black.live and black.question)
    black.say("yes")
    assert white.result() == (None, "agreement")


def test_an_offer_is_told_again_to_a_player_who_comes_back(club):
    white, black = club.friend_game()
    play(white, black, "f3 e5 g4 Qh4")
    white.say("rematch")
    black.until(lambda: black.question)
    assert club.sit(black.guest, black.game).told == ["Your opponent offers a rematch. Yes or no?"]


def test_a_takeback_and_then_a_rematch_with_colours_changed(club):
    white, black = club.friend_game()
    play(white, black, "e4 e5 Ke2")
    white.say("take back")
    black.send("answer", to=black.until(lambda: black.question)["about"], yes=True)
    white.until(lambda: white.sans == "e4 e5")
    white.say("resign")
    white.say("yes")
    white.result()
    white.say("rematch")
    black.hears("offers a rematch")
    black.say("yes")
    rematch = white.until(lambda: white.state["rematch"])
    again = club.sit(black.guest, rematch), club.sit(white.guest, rematch)
    get_ready(*again)
    play(*again, "d4")
    assert again[0].snapshot["you"] == "white"


def test_questions_about_the_game_are_answered(club):
    white, black = club.friend_game(mode="blindfold", clock=None)
    play(white, black, "e4 d5 exd5")
    for text in ("repeat", "repeat moves", "clock", "position"):
        black.say(text)
    black.hears("Black pawns on a7, b7, c7, e7")
    assert {
        "White played e takes d5.",
        "1. pawn to e4; pawn to d5. 2. e takes d5.",
        "This game has no clock.",
    } <= set(black.told)


def test_the_flag_falls_with_no_message_from_anyone(club):
    _, black = club.friend_game(clock=(1, 0))
    assert black.result() == ("black", "timeout")


def test_only_a_players_newest_tab_has_the_microphone(club):
    first, _ = club.friend_game()
    second = club.sit(first.guest, first.game)
    second.until(lambda: second.live)
    first.until(lambda: not first.live)
    second.socket.close()
    assert first.until(lambda: first.live)


def test_a_player_who_returns_in_time_plays_on_and_one_who_does_not_loses(tmp_path):
    with Club(tmp_path, grace_s=2) as club:
        white, black = club.friend_game()
        play(white, black, "e4 e5")
        black.socket.close()
        assert 1_000 < white.until(lambda: white.state["black"]["forfeits_in_ms"]) <= 2_000
        white.say("Nf3")
        white.until(lambda: len(white.moves) == 3)
        black = club.sit(black.guest, black.game)
        assert (black.sans, black.told) == ("e4 e5 Nf3", ["White played knight to f3. Your move."])
        white.until(lambda: not white.state["black"]["away"])
        assert white.state["black"]["forfeits_in_ms"] is None
        black.socket.close()
        assert white.result() == ("white", "disconnect")


def test_yes_answers_the_question_that_was_asked_last(club):
    white, black = club.friend_game()
    play(white, black, "e4 e5")
    white.say("resign")
    white.until(lambda: white.question)
    black.say("draw")
    white.hears("offers a draw")
    white.say("yes")
    assert white.result() == (None, "agreement")


def test_a_slip_outranks_an_offer_and_a_reply_to_the_slip_does_not_land_on_its_correction(club):
    white, black = club.friend_game(mode="board")
    play(white, black, "e4 e5")
    white.send("transcript", text="knight f3", final=True, confidence=0.9)
    black.until(lambda: len(black.moves) == 3)
    black.say("draw")
    white.until(lambda: white.question)
    white.send("transcript", text="no knight c3", final=True, confidence=0.9)
    black.until(lambda: black.sans == "e4 e5 Nc3")
    black.send("move", ply=3, after="g1f3", uci="b8c6")
    assert "earlier position" in black.expect("refusal")["reason"]
