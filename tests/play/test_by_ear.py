"""What a player who is not looking can ask for and do at the board."""

import json
import re

from tests.support.club import get_ready, play

OPENING = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6"


def test_every_question_is_answered_on_either_turn(club):
    white, black = club.friend_game(mode="blindfold", clock=None)
    play(white, black, OPENING)
    for seat in (white, black):
        assert [seat.ask(question) for question in (
            "what was the last move", "last two moves", "clock", "what is on c6", "what's on d4",
            "what is on the c file", "read the fifth rank", "where are white's knights", "where is the black knight",
        )] == [
            "Black played d takes c6.",
            "3. bishop to b5; pawn to a6. 4. bishop takes c6; d takes c6.",
            "This game has no clock.",
            "Black pawn on c6.",
            "Nothing is on d4.",
            "White bishop on c1, white pawn on c2, black pawn on c6, black pawn on c7, black bishop on c8.",
            "Black pawn on e5.",
            "White knights on b1, f3.",
            "Black knight on g8.",
        ]  # fmt: skip
    assert [seat.ask("whose turn") for seat in (white, black)] == [
        "Your turn, at move 5.",
        "White's turn, at move 5.",
    ]
    assert black.ask("my pieces").startswith("Black king on e8.")
    assert "Black" not in black.ask("your pieces")


def test_a_rated_blindfold_game_tells_only_the_moves_and_clocks(club):
    white, black = club.friend_game(
        club.member(), club.member(), mode="blindfold", rated=True, hints=True
    )
    play(white, black, OPENING)
    for question in (
        "position",
        "my pieces",
        "what is on c6",
        "where is my queen",
        "read the first rank",
    ):
        assert "only for the moves and clocks" in white.ask(question)
    assert "no peeking" in white.ask("peek")
    assert "no hints" in white.ask("hint")
    white.send("veil", veil="none")
    assert "unrated" in white.expect("refusal")["reason"]
    assert white.ask("clock").startswith("You have 9 minutes")
    assert "/" not in json.dumps(white.received)


def test_each_step_of_the_veil_sends_only_what_it_shows_and_peeks_are_counted(club):
    white, black = club.friend_game(mode="blindfold")
    play(white, black, "e4")
    for veil, placement in {
        "empty": "8/8/8/8/8/8/8/8",
        "one_side": "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR",
        "discs": "pppppppp/pppppppp/8/8/4P3/8/PPPP1PPP/PPPPPPPP",
        "all": None,
    }.items():
        white.send("veil", veil=veil)
        white.until(lambda veil=veil: white.state["veil"] == veil)
        assert white.state["placement"] == placement
    assert "rnbq" not in json.dumps(white.received)
    black.hears("Your opponent now sees the pieces as discs.")
    white.say("peek")
    assert white.expect("peek")["placement"].startswith("rnbqkbnr")
    black.until(lambda: black.state["white"]["peeks"] == 1)
    assert black.state["placement"] is None


def test_a_premove_is_read_back_played_if_legal_and_dies_with_its_ply(club):
    white, black = club.friend_game()
    assert "opponent's turn" in white.ask("premove e4")
    assert black.ask("premove knight f6") == "Premove: knight to f6."
    white.say("e4")
    white.until(lambda: white.sans == "e4 Nf6")
    black.hears("Your premove was played.")
    black.ask("premove knight takes e4")
    white.say("e5")
    black.hears("Your premove was dropped.")
    assert (black.sans, black.state["black"]["strikes"]) == ("e4 Nf6 e5", 0)

    white.until(lambda: len(white.moves) == 3)
    white.ask("premove d4")
    white.say("take back")
    black.until(lambda: black.question)
    black.say("accept")
    white.hears("Your premove was dropped.")
    assert white.sans == "e4 Nf6"
    black.until(lambda: len(black.moves) == 2)
    black.ask("premove e6")
    assert black.ask("cancel the premove") == "Premove cancelled."
    play(white, black, "d3 d6")


def test_one_device_keeps_the_score_for_two(club):
    owner = club.guest("Wanda")
    board = {"opponent": "Grandpa", "color": "black", "clock": {"base_s": 300, "increment_s": 0}}
    game = owner.post("/api/real-board-games", json=board).json()["game"]
    seat = club.sit(owner, game)
    get_ready(seat)
    play(seat, seat, "e4 e5 Nf3")
    assert seat.told[-1] == "White: knight to f3."
    assert re.fullmatch(r"White has [45] minutes.* Black has [45] minutes.*", seat.ask("clock"))
    seat.say("take back")
    seat.until(lambda: seat.sans == "e4 e5")
    assert seat.ask("resign") == "Does White resign? Say yes or no."
    assert seat.ask("draw") == "Do you both agree to a draw? Say yes or no."
    seat.say("yes")
    assert seat.result() == (None, "agreement")
    assert (
        '[White "Grandpa"]\n[Black "Wanda"]\n[Result "1/2-1/2"]'
        in owner.get(f"/api/games/{game}/pgn").text
    )
    owner.delete(f"/api/games/{game}").raise_for_status()
    assert club.sql("SELECT * FROM players WHERE name = 'Grandpa'") == []


def test_accepting_in_any_words_answers_the_offer_that_was_last_put(club):
    white, black = club.friend_game()
    play(white, black, "e4 e5")
    for offer in ("draw", "take back"):
        black.say(offer)
    white.until(lambda: white.question and white.question["about"] == "takeback")
    white.say("I will accept")
    white.until(lambda: len(white.moves) == 1)
    assert white.state["result"] is None


def test_a_pointed_premove_keeps_its_promotion_and_is_for_board_games_only(club):
    white, black = club.friend_game(mode="board")
    play(white, black, "a4 h6 a5 h5 a6 h4 axb7")
    white.send("move", ply=7, uci="b7a8n", premove=True)
    white.expect("premoving")
    black.say("h3")
    assert white.until(lambda: white.moves[8:])[0]["san"] == "bxa8=N"
    white, black = club.friend_game(mode="blindfold")
    play(white, black, "e4 e5")
    for uci in ("g1f3", "g1g5"):
        white.send("move", ply=1, uci=uci, premove=True)
        assert "spoken or typed" in white.expect("refusal")["reason"]
