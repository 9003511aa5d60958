import re

import chess
import pytest

from parlor.hearing.verdict import Verdict
from parlor.language.commands import Command, Topic
from parlor.language.details import Details
from parlor.language.grammar import GRAMMAR
from parlor.language.intent import Ask, Ignore, Order, Play, Reply, Situation
from parlor.language.text import readings, understand_text

EVERYWHERE = Situation(topics=(Topic.CLUB, Topic.COMPANY, Topic.REPLAY, Topic.ANSWERS))


@pytest.mark.parametrize(
    ("text", "command", "details"),
    [
        ("Play blindfold, 10 minutes.", "find_game", {"mode": "blindfold", "minutes": 10}),
        ("play the computer, level three", "find_game", {"rival": "computer", "level": 3}),
        ("play level 2 as black", "find_game", {"rival": "computer", "level": 2, "color": "black"}),
        ("find a rated game 5+3", "find_game", {"rated": True, "minutes": 5, "increment": 3}),
        ("play easy with no clock", "find_game", {"mode": "easy", "minutes": 0}),
        ("sit at table too", "sit", {"number": 2}),
        ("sit at table 12 as white", "sit", {"number": 12, "color": "white"}),
        ("go to move 25", "to_move", {"number": 25}),
        ("square colours", "drill", {"drill": "colours"}),
        ("practise knight routes", "drill", {"drill": "routes"}),
        ("mate in two", "drill", {"drill": "mate", "number": 2}),
        ("f3 then golf five", "answer", {"squares": (chess.F3, chess.G5)}),
        ("a white knight", "answer", {"color": "white", "piece": chess.KNIGHT}),
        ("it's dark", "answer", {"light": False}),
    ],
)
def test_a_command_carries_what_was_said(text, command, details):
    assert understand_text(text, EVERYWHERE).intent == Order(Command(command), Details(**details))


@pytest.mark.parametrize(
    "text", ["next", "go home", "stand up", "play the computer", "dark", "wake up"]
)
def test_the_clubs_commands_are_only_talk_at_the_board(text):
    assert understand_text(text, Situation(chess.STARTING_FEN)).intent == Ignore()


@pytest.mark.parametrize(
    ("said", "heard", "intent", "safe"),
    [
        ("Knight takes D five.", "knight takes d five", Play("c3d5"), Ignore()),
        ("Try knight to Foxtrot three", "foxtrot three", Play("f2f3"), Ignore()),
        ("game? Say yes or no.", "yes", Reply(yes=True), Ignore()),
        ("Pawn to D five.", "pawn to b five", Play("b4b5"), Ask(("b4b5",))),
        ("Resign this", "yes", Reply(yes=True), Reply(yes=True)),
        ("Pawn to D five.", "knight f three", Play("g1f3"), Play("g1f3")),
    ],
)
def test_what_may_be_parlors_own_voice_is_never_obeyed(said, heard, intent, safe):
    assert Verdict(intent, readings(heard)[0]).over(readings(said)[0]).intent == safe


def test_no_slot_has_a_commands_name_which_would_overwrite_it():
    inside = (rule for name, rule in GRAMMAR.rules.items() if name not in set(Topic))
    assert not {slot for rule in inside for slot in re.findall(r"slot='(\w+)'", repr(rule))} & set(
        Command
    )
