import random
import re
from pathlib import Path

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor.archive.pgn import Unreadable, read_games
from parlor.archive.sheet import ROSTER, Sheet, as_pgn

CLEAN = Path(__file__).with_name("club.pgn").read_text("utf-8")


def read(text):
    return list(read_games(text.splitlines(keepends=True)))


def essence(text):
    return [
        str(g)
        if isinstance(g, Unreadable)
        else ([g.tags[t] for t in ROSTER], [m for m, _ in g.moves])
        for g in read(text)
    ]


def test_the_clean_file():
    assert [(tags[4], tags[6], len(moves), moves[-1]) for tags, moves in essence(CLEAN)] == [
        ("Müller, Zoë", "1-0", 19, "Rxf2"),
        ("Peña, José", "1/2-1/2", 10, "Rxb8"),
        ("Müller, Zoë", "0-1", 4, "Qh4#"),
    ]


AS_PEOPLE_HAVE_IT = {
    "lichess": lambda t: t.replace("1. e4 e5", "1. e4 { [%clk 0:10:00] } 1... e5?! { (0.2 → 0.9) } (1... c5)"),
    "chess.com": lambda t: t.replace("1. e4 e5", "1. e4 {[%clk 0:09:58.7]} 1... e5 {[%clk\n0:09:59]}"),
    "ChessBase": lambda t: re.sub(r"(\d\.) ", r"\1", t).replace("1.e4", "{[%evp 0,9,1]\n\n[see \"notes\"]} 1.e4 $1"),
    "zeros": lambda t: t.replace("O-O-O", "0-0-0").replace("O-O", "0-0"),
    "nested variations": lambda t: t.replace("2. Nf3", "2. Nf3 (2. f4 exf4 (2... d5 1-0) 3. Nf3 {ha (} Zz9 +-) 2...."),
    "titles": lambda t: "With 1. e4 (1-0)\n{on\n1. d4}\n" + t.replace('1-0\n\n[', '1-0\n\nRound 2\n-------\n['),
    "no blank lines": lambda t: t.replace("\n\n", "\n"),
    "blank lines everywhere": lambda t: t.replace("\n", "\n\n"),
    "one line": lambda t: t.replace("\n", " "),
    "word processor": lambda t: re.sub(r'"(.*)"', r"“\1”", t).replace("O-O", "O–O").replace(" 1/2-1/2\n", " ½–½\n"),
    "figurines and signs": lambda t: t.replace("Nf3", "♘f3+- ±").replace("exd6", "exd6 e.p.").replace("=Q", "Q"),
    "line comments": lambda t: "% made by hand\n" + t.replace("O-O-O\n", "O-O-O ; too bold {\n"),
    "a result only in the tag": lambda t: t.replace("Rxf2 1-0", "Rxf2").replace("# 0-1", "#"),
}  # fmt: skip


@pytest.mark.parametrize("form", AS_PEOPLE_HAVE_IT)
def test_a_file_as_people_have_it_gives_the_same_games(form):
    changed = AS_PEOPLE_HAVE_IT[form](CLEAN)
    assert changed != CLEAN
    assert essence(changed) == essence(CLEAN)


@pytest.mark.parametrize(
    ("written", "instead", "reason"),
    [
        ("Nf6 2.", "Sf6 2.", "move 1... 'Sf6' is not a move in English notation"),
        ("Ke7", "Ke6", "move 4... 'Ke6' is not legal there"),
        ("e5 4. dxc7", "Nd7 4. dxc7", "move 3... 'Nd7' could be more than one move"),
        (
            " 5. cxb8=Q Rxb8 1/2-1/2",
            " 5.",
            "it stops after move 4 with no result, so it may be cut short",
        ),
        ("3. exd6 e5 4. dxc7 Ke7 5. cxb8=Q Rxb8", "5. d4 Nc6", "move 5 comes where move 3 should"),
        (
            "d5 3. exd6 e5 4. dxc7 Ke7 5. cxb8=Q Rxb8",
            "{hm d5 3. exd6 {ah} Nd5",
            "move 3 is inside a comment",
        ),
        ("Ke7 5. cxb8=Q Rxb8 ", "Ke7; 5. cxb8=Q Rxb8\n", "move 5 is inside a comment"),
        ("Ke7 5. cxb8=Q Rxb8 1/2-1/2", "* Ke7", "moves go on after the result '*'"),
        ("Ke7", "--", "move 4... '--' is a pass"),
        ("Ke7", "Ke7 (4... Qe7", "a variation after move 4 is never closed"),
        ("Ke7", "Ke7 {oh no", "a comment after move 4 is never closed"),
        ("Rxb8 1/2-1/2", "Rxb8 0-1", "its Result tag says 1/2-1/2 but its moves end 0-1"),
        ('[Round "2"]', '[Variant "Atomic"]', "Atomic is not standard chess"),
        ('[Round "2"]', '[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]', "its FEN tag is not a legal position"),
    ],
)
def test_a_game_that_cannot_be_read_is_named_and_the_others_are_kept(written, instead, reason):
    first, _, last = essence(CLEAN)
    assert essence(CLEAN.replace(written, instead)) == [
        first,
        f"Game 2 (Peña, José – Müller, Zoë): {reason}",
        last,
    ]


def test_a_file_that_stops_in_mid_game_says_so():
    assert "may be cut short" in essence(CLEAN[: CLEAN.index("9. a5")])[0]


def test_a_game_with_no_tags_and_a_bad_first_move_is_not_read_from_its_second():
    assert essence("1. Sf3 d5 2. g3 c5 1-0") == [
        "Game 1 (? – ?): move 1. 'Sf3' is not a move in English notation"
    ]


def test_moves_with_no_tags_are_a_game():
    assert [(tags[6], moves) for tags, moves in essence("1. e4 e5 1-0\n1 d4")] == [
        ("1-0", ["e4", "e5"]),
        ("*", ["d4"]),
    ]


names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=24)


@given(st.integers(), names, st.booleans())
def test_what_is_written_is_read_back_whatever_the_players_are_called(seed, name, timed):
    rng, moves = random.Random(seed), []
    board = chess.Board(
        rng.choice([chess.STARTING_FEN, "r3k2r/1P6/8/8/8/8/6p1/R3K2R b KQkq - 0 41"])
    )
    tags = ROSTER | {"White": name, "Result": "1-0", "FEN": board.fen()}
    while not board.is_game_over() and len(moves) < 40:
        moves.append(
            (
                board.san_and_push(rng.choice(list(board.legal_moves))),
                rng.randrange(9_999) * 1_000 if timed else None,
            )
        )
    assert read(as_pgn(Sheet(tags, moves))) == [Sheet(tags, moves)]


@given(
    st.lists(st.sampled_from([*re.split(r"(\s)", CLEAN), *'{}();"[]*$']), max_size=60).map("".join)
)
def test_whatever_is_read_from_a_mangled_file_is_a_legal_game(text):
    for game in read(text):
        if isinstance(game, Sheet):
            board = chess.Board(game.start)
            assert all(board.push_san(san) for san, _ in game.moves)
