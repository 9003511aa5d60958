import chess
import pytest

from parlor.language import announce
from parlor.language.commands import Command
from parlor.language.help import COMMANDS, topics
from parlor.language.keyterms import keyterms
from parlor.language.text import readings


@pytest.mark.parametrize(
    ("san", "speech"),
    [
        ("a4", "pawn to a4"),
        ("R4c5", "rook 4 to c5"),
        ("Nbxd2+", "knight b takes d2, check"),
        ("axb8=Q#", "a takes b8, promotes to queen, checkmate"),
        ("O-O-O+", "castles queenside, check"),
    ],
)
def test_a_move_is_told_in_words(san, speech):
    assert announce.move(san) == speech


def test_a_caption_shows_chess_words_and_never_the_transcript():
    assert announce.caption(readings("Porn to echo for, you silly goose")[0]) == "pawn to e4 you …"


def test_the_help_has_an_example_of_every_command():
    meanings = {example.means for topic in topics() for example in topic.examples}
    assert meanings >= {COMMANDS[command][0] for command in Command}


def test_keyterms_stay_within_their_limit_in_the_busiest_position_known():
    terms = keyterms("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1")
    assert len(terms) <= 50
    assert len(" ".join(terms)) <= 450
    assert "f3" in keyterms(chess.STARTING_FEN)
