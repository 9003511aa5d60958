"""The "what can I say" page. Its word lists are the grammar's, and its examples are parsed by it."""

from dataclasses import dataclass

import chess

from parlor.language import announce
from parlor.language.grammar import Command
from parlor.language.intent import Order, Play, Situation
from parlor.language.text import understand_text
from parlor.language.words import FIDE_FILES, GERMAN_PIECES, NATO_FILES, PLAIN_FILES, PLAIN_PIECES

SPOKEN_HELP = [
    "Say a move, such as knight to f3, or castle kingside.",
    "You can also say: repeat, repeat moves, clock, position, offer a draw, or resign.",
]
ALPHABET_TIP = "Letters are easier to tell apart as words: bravo for b, delta for d, echo for e."

# Captures, twin rooks, both castlings, a promotion and en passant are all legal here.
_SHOWCASE = "1n1q2k1/2P2ppp/8/3pP3/8/2N5/1P3PPP/R3K1NR w KQ d6 0 20"
_MOVES = {
    "A piece and a square": ["knight f3", "knight to f3", "h4", "okay, I'll play pawn to g3"],
    "From and to": ["g1 f3", "e5 to e6", "rook from a1 to a4"],
    "Captures": ["knight takes d5", "pawn takes queen, promotes to queen", "take on d5"],
    "Which of two pieces": ["knight g e2", "the g knight to e2", "knight on g1 to e2"],
    "Castling": ["castle queenside", "long castle", "king to c1"],
    "Promotion": ["c8 queen", "c takes b8 equals knight"],
    "En passant": ["en passant", "e takes d6"],
    "Names for the files": ["knight foxtrot three", "Hector four", "Springer Felix drei"],
    "Changing your mind": ["knight f3, no, knight h3", "h4, sorry, g4"],
    "Notation, when typing": ["Nf3", "exd6", "O-O-O", "c8=Q", "g1f3", "♘h3"],
}
COMMANDS = {
    Command.REPEAT_LAST: ("Hear the last move again", ["repeat", "what was the last move"]),
    Command.REPEAT_MOVES: ("Hear all the moves", ["repeat moves", "read me the move list"]),
    Command.CLOCK: ("Hear both clocks", ["clock", "how much time do I have"]),
    Command.POSITION: ("Hear where the pieces are", ["position", "describe the board"]),
    Command.OFFER_DRAW: ("Offer a draw", ["draw", "I offer a draw", "would you like a draw"]),
    Command.ACCEPT_DRAW: ("Accept a draw", ["accept", "I accept the draw"]),
    Command.DECLINE_DRAW: ("Decline a draw", ["decline", "no draw", "let's play on"]),
    Command.TAKEBACK: ("Ask to take back a move", ["take back", "undo my last move"]),
    Command.RESIGN: ("Resign, after confirming", ["resign", "I resign", "I give up"]),
    Command.ABORT: ("Abort, before both have moved", ["abort the game"]),
    Command.HELP: ("Hear what you can say", ["help", "what can I say"]),
}


@dataclass(frozen=True)
class Example:
    say: str
    means: str


@dataclass(frozen=True)
class Topic:
    title: str
    examples: list[Example]


def topics() -> list[Topic]:
    """Raises `ValueError` if the grammar no longer takes one of the examples."""
    commands = [Example(say, _meaning(say)) for _, says in COMMANDS.values() for say in says]
    alphabet = [
        Example(f"{nato}, {fide.title()}", f"The {plain}-file")
        for plain, nato, fide in zip(PLAIN_FILES, NATO_FILES, FIDE_FILES, strict=True)
    ]
    pieces = [
        Example(f"{plain}, {german.title()}", plain.title())
        for plain, german in zip(PLAIN_PIECES, GERMAN_PIECES, strict=True)
    ]
    return [
        *(
            Topic(title, [Example(say, _meaning(say)) for say in says])
            for title, says in _MOVES.items()
        ),
        Topic("Commands", commands),
        Topic("Files", alphabet),
        Topic("Pieces", pieces),
    ]


def _meaning(example: str) -> str:
    match understand_text(example, Situation(_SHOWCASE)).intent:
        case Play(move):
            return announce.sentence(announce.choices(chess.Board(_SHOWCASE), [move])[0])
        case Order(command):
            return COMMANDS[command][0]
        case other:
            raise ValueError(f"The help's example {example!r} is read as {other}.")
