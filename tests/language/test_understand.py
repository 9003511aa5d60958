import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.language import announce
from parlor.language.commands import Command
from parlor.language.grammar import GRAMMAR
from parlor.language.intent import (
    Ask,
    Ignore,
    Illegal,
    Order,
    Play,
    Reply,
    Situation,
    Slip,
    Unclear,
)
from parlor.language.text import understand_text
from parlor.language.understand import understand

START = chess.STARTING_FEN
# White can castle both ways, promote, take en passant, and has twin knights and rooks.
BUSY = "1n1q2k1/2P2ppp/8/3pP3/6b1/2N2P2/1P4PP/R3K1NR w KQ d6 0 20"
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
B_TAKES = "4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1"
B_FILE = "4k3/8/8/8/B7/8/1P6/4K3 w - - 0 1"
ROOKS = "4k3/8/8/8/8/8/8/R4RK1 w - - 0 1"
PINNED_TWIN = "4k3/8/8/b7/8/2N5/8/4K1N1 w - - 0 1"


def read(text, fen=START, **situation):
    return understand_text(text, Situation(fen, **situation)).intent


@pytest.mark.parametrize(
    ("fen", "uci", "wordings"),
    [
        (START, "g1f3", "knight f3; Knight to F3.; night two f three; horse foxtrot tree; Nf3; nf3; "
            "g1f3; Ng1-f3; 1. Nf3!; ♘f3; Sf3; Springer Felix drei; knigth f3; N f3; "
            "the king's knight to f3; knight jumps to f3"),
        (START, "g1f3", "um, okay so I'll go with knight, uh, f3, thanks; knight knight f3; "
            "bishop to, knight f3; let's develop the knight to f3; knight f3 not h3; "
            "to f3 with the knight"),
        (START, "g1f3", "e4 I mean knight f3; knight h3, sorry, knight f3; "
            "knight c3 no no wait knight f3; d4 no e4 actually knight f3"),
        (START, "e2e4", "e4; E 4; ee for; e2 e4; e two to e four; e2 2 e4; pond e4; echo four; "
            "king's pawn to e4; ｅ４; e4 e4; d4, no, e4; the e pawn to e4"),
        (START, "a2a3", "83; pawn 283; a tree; alfa three; Anna 3"),
        (BUSY, "e5d6", "en passant; exd6; exd6 e.p.; pawn takes d6; e takes d six; e5 takes on d6; "
            "pawn takes pawn; take en passant"),
        (BUSY, "f3g4", "takes the bishop; pawn takes bishop; f takes g; capture on g4; fxg4; "
            "take your bishop with the pawn; takes g4 bishop"),
        (BUSY, "c7c8n", "c8=N; c8N; c8(N); c7c8n; c eight knight; pawn to c8, promote to a knight; "
            "c8 queen, no, knight"),
        (BUSY, "c7d8q", "cxd8=Q+; pawn takes queen and promotes to a queen; "
            "c takes d8 queen, check"),
        (BUSY, "g1e2", "Nge2; N1e2; knight g e2; the g knight to e2; "
            "knight on the first rank to e2; knight from g1 to e2; "
            "knight to e2 from g1"),
        (CASTLES, "e1g1", "O-O; 0-0; oo; castle short; castles on the king's side; kingside castling; "
            "kurze Rochade; king g1; e1g1; e1h1; castle long, sorry, short"),
        (CASTLES, "e1c1", "O-O-O; 0-0-0; I castle long; big castle; queenside castle; e1a1"),
        (CASTLES, "a1a8", "rook a8; castle takes a8; tower a takes rook; Raxa8+; Ra1xa8"),
        (B_TAKES, "b3c4", "bxc4; b takes c4; bc4"),
        (B_TAKES, "f1c4", "Bxc4; bishop takes; Bc4"),
        (B_TAKES, "f1e2", "be2; BE2; Be2"),
        (B_FILE, "a4b3", "bb3; Bb3; BB3"),
        (B_FILE, "b2b3", "b3; B3; b2b3; B2B3; b23; a pawn to b3"),
        (BUSY, "e5d6", "pawn takes d5 en passant; take the pawn on d5 with the pawn; exd"),
        (BUSY, "c7c8r", "c8 promoting to a rook; c7 promotes on c8 to a rook"),
        (ROOKS, "f1f7", "rook to to f7"),
        (ROOKS, "a1d1", "a rook to d1; rook d1 from a"),
        (CASTLES, "e1g1", "castle with the h rook"),
        (PINNED_TWIN, "g1e2", "knight e2; Ng1e2"),
    ],
)  # fmt: skip
def test_every_wording_of_a_move_plays_it(fen, uci, wordings):
    assert {text: read(text, fen) for text in wordings.split("; ")} == dict.fromkeys(
        wordings.split("; "), Play(uci)
    )


@pytest.mark.parametrize(
    ("fen", "text", "moves"),
    [
        (BUSY, "knight e2", "c3e2 g1e2"),
        (BUSY, "c8", "c7c8q c7c8r c7c8b c7c8n"),
        (CASTLES, "castle", "e1c1 e1g1"),
        (B_TAKES, "BXC4", "f1c4 b3c4"),
        (START, "knight h3, no, f3", "g1f3 f2f3"),
        (START, "knight takes f3", "g1f3"),
        (START, "knight gallops to f3", "g1f3"),
    ],
)
def test_what_could_be_several_moves_or_none_is_a_question(fen, text, moves):
    assert read(text, fen) == Ask(tuple(moves.split()))


@pytest.mark.parametrize(
    ("text", "strike"),
    [
        ("queen h5", True),
        ("e5", True),
        ("O-O", True),
        ("knight takes rook", False),
        ("e2", False),
        ("castle", False),
    ],
)
def test_only_a_complete_illegal_move_is_a_strike(text, strike):
    intent = read(text)
    assert (type(intent), intent.strike) == (Illegal, strike)


@pytest.mark.parametrize(
    "text",
    [
        "not e4", "never knight f3", "I won't play e4", "is e4 good", "knight f3?", "maybe d4",
        "what about knight c3", "if e4 then e5", "he played knight f3", "knight f3 is boring",
        "e4 or d4", "e4, never mind", "I see one way out", "I refuse to resign", "don't resign",
        "you should resign", "we could draw later", "what time is lunch", "nice knight", "yes",
        "no", "okay", "--", "0000", "",
    ],
)  # fmt: skip
def test_talk_does_nothing(text):
    assert read(text) == Ignore()


@pytest.mark.parametrize(
    ("command", "wordings"),
    [
        ("resign", "I resign; okay I give up; I think I'm going to resign; good game, I concede"),
        ("offer_draw", "draw; draw?; how about a draw; shall we call it a draw; "
            "I'd like to offer you a draw"),
        ("accept_draw", "accept; yes, I'll take the draw; a draw is fine"),
        ("decline_draw", "no draw; I decline your offer; no thanks, let's play on"),
        ("repeat_last", "say that again; what did you play; could I hear the last move again"),
        ("repeat_moves", "read out the moves so far; can you list all of the moves again"),
        ("clock", "time; what's on my clock; how much time is left on my opponent's clock?"),
        ("position", "what's the position; could you tell me what the board looks like"),
        ("help", "help me; what can I say; what are the commands"),
    ],
)  # fmt: skip
def test_commands_are_taken_in_free_wording_on_either_turn(command, wordings):
    for fen in (START, None):
        assert {text: read(text, fen) for text in wordings.split("; ")} == dict.fromkeys(
            wordings.split("; "), Order(Command(command))
        )


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ("c3e2 g1e2", "first", Play("c3e2")),
        ("c3e2 g1e2", "the second one", Play("g1e2")),
        ("c3e2 g1e2", "third", Unclear()),
        ("c3e2 g1e2", "the one on g1", Play("g1e2")),
        ("c3e2 g1e2", "c", Play("c3e2")),
        ("c3e2 g1e2", "knight g e2", Play("g1e2")),
        ("c3e2 g1e2", "h4", Play("h2h4")),
        ("c3e2 g1e2", "no", Reply(yes=False)),
        ("c3e2", "yes please", Reply(yes=True)),
        ("c3e2", "no, h4", Play("h2h4")),
        ("c7c8q c7c8r c7c8b c7c8n", "a rook", Play("c7c8r")),
    ],
)
def test_a_question_takes_any_natural_answer(options, text, expected):
    assert read(text, BUSY, options=tuple(options.split())) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no", Slip()),
        ("no, knight c3", Slip(Play("b1c3"))),
        ("sorry, I meant e4", Slip(Play("e2e4"))),
        ("no, knight f3", Ignore()),
        ("knight c3", Ignore()),
        ("sorry", Ignore()),
        ("no way", Ignore()),
        ("wait, knight f6", Ignore()),
        ("no, knight f6", Slip(Illegal("knight to f6", strike=False))),
        ("oh no, my queen", Ignore()),
        ("draw", Order(Command.OFFER_DRAW)),
    ],
)
def test_just_after_a_move_only_a_correction_takes_it_back(text, expected):
    assert read(text, just_moved="g1f3") == expected


@pytest.mark.parametrize(
    ("fen", "text", "unfinished"),
    [
        (START, "knight", True), (START, "e2", True), (START, "e2 to", True), (START, "knight f3", False),
        (CASTLES, "castle", True), (CASTLES, "castle long", False),
        (BUSY, "c8", True), (BUSY, "c8 knight", False), (B_TAKES, "bishop takes", True),
        (ROOKS, "rook a two", True), (B_TAKES, "bishop e two", False),
    ],
)  # fmt: skip
def test_words_that_could_go_on_to_another_move_are_unfinished(fen, text, unfinished):
    assert understand_text(text, Situation(fen)).unfinished == unfinished


def test_a_bishop_that_cannot_go_to_the_b_file_is_not_taken_for_the_pawn():
    assert read("Bb4", B_FILE) == Illegal("bishop to b4", strike=True)


def test_the_move_after_a_bare_no_may_lean_on_the_one_taken_back():
    assert read("c3", retracted="g1f3") == Ask(("b1c3", "c2c3"))
    assert read("e4", retracted="g1f3") == Play("e2e4")


def random_board(seed):
    rng, board = random.Random(seed), chess.Board()
    for _ in range(rng.randrange(160)):
        if moves := list(board.legal_moves):
            board.push(rng.choice(moves))
    return board


@given(st.integers().map(random_board))
def test_every_legal_move_is_understood_as_written_and_as_parlor_says_it(board):
    for move in board.legal_moves:
        san = board.san(move)
        for text in (
            san,
            move.uci(),
            board.lan(move),
            announce.move(san),
        ):
            assert read(text, board.fen()) == Play(move.uci()), text


@given(
    st.integers().map(random_board),
    st.lists(st.sampled_from(GRAMMAR.vocabulary), max_size=6),
    st.text(),
)
def test_no_words_lead_to_an_illegal_move_or_an_error(board, words, text):
    legal = {move.uci() for move in board.legal_moves}
    for intent in (
        understand(tuple(words), Situation(board.fen())).intent,
        read(text, board.fen()),
    ):
        assert (
            set(getattr(intent, "moves", []))
            | ({intent.move} if isinstance(intent, Play) else set())
            <= legal
        )


def test_the_recognisers_spelling_of_the_article_is_taken_wherever_a_typists_is():
    for typed, fen in [
        ("i offer a draw", START),
        ("can i have a take back", START),
        ("promote on c eight to a rook", BUSY),
    ]:
        heard = understand(tuple(typed.replace(" a ", " the ").split()), Situation(fen)).intent
        assert heard == read(typed, fen) != Ignore()
