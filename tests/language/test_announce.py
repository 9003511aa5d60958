import chess
import pytest

from parlor.language import announce
from parlor.language.commands import Command
from parlor.language.help import topics
from parlor.language.keyterms import keyterms
from parlor.language.text import readings


@pytest.mark.parametrize(
    ("san", "speech"),
    [
        ("a4", "pawn to A four"),
        ("R4c5", "rook 4 to C five"),
        ("Nbxd2+", "knight B takes D two, check"),
        ("axb8=Q#", "A takes B eight, promotes to queen, checkmate"),
        ("O-O-O+", "castles queenside, check"),
    ],
)
def test_a_synthesiser_gets_whole_words(san, speech):
    assert announce.aloud(announce.move(san)) == speech


def test_a_caption_shows_chess_words_and_never_the_transcript():
    assert announce.caption(readings("Porn to echo for, you silly goose")[0]) == "pawn to e4 you …"


def test_the_help_has_an_example_of_every_command():
    [commands] = [topic for topic in topics() if topic.title == "Commands"]
    assert len({example.means for example in commands.examples}) == len(Command)


def test_keyterms_stay_within_their_limit_in_the_busiest_position_known():
    terms = keyterms("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1")
    assert len(terms) <= 50
    assert len(" ".join(terms)) <= 450
    assert "f3" in keyterms(chess.STARTING_FEN)
