"""The "what can I say" page. Its word lists are the grammar's, and its examples are parsed by it."""

from dataclasses import dataclass
from functools import cache

import chess

from parlor.language import announce
from parlor.language.commands import TOPICS, Command
from parlor.language.commands import Topic as Subject
from parlor.language.intent import Order, Play, Situation
from parlor.language.text import understand_text
from parlor.language.words import FIDE_FILES, GERMAN_PIECES, NATO_FILES, PLAIN_FILES, PLAIN_PIECES

SPOKEN_HELP = [
    "Say a move, such as knight to f3, or castle kingside.",
    "You can also say: repeat, repeat moves, clock, whose turn, position, offer a draw, or resign.",
    "You can ask what is on a square, a file or a rank, and where a piece is.",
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
    Command.REPEAT_MOVES: (
        "Hear all the moves, or the last few",
        ["repeat moves", "read me the move list", "last few moves", "last five moves"],
    ),
    Command.TURN: ("Hear whose turn it is", ["whose turn is it", "is it my move"]),
    Command.CLOCK: ("Hear both clocks", ["clock", "how much time do I have"]),
    Command.POSITION: (
        "Hear where the pieces are",
        [
            *("position", "describe the board", "white's pieces", "where are my knights"),
            *("what is on e4", "what is on the d file", "read the fourth rank"),
        ],
    ),
    Command.OFFER_DRAW: ("Offer a draw", ["draw", "I offer a draw", "would you like a draw"]),
    Command.ACCEPT_DRAW: ("Accept a draw", ["accept", "I accept the draw"]),
    Command.DECLINE_DRAW: ("Decline a draw", ["decline", "no draw", "let's play on"]),
    Command.TAKEBACK: ("Ask to take back a move", ["take back", "undo my last move"]),
    Command.RESIGN: ("Resign, after confirming", ["resign", "I resign", "I give up"]),
    Command.ABORT: ("Abort, before both have moved", ["abort the game"]),
    Command.HELP: ("Hear what you can say", ["help", "what can I say"]),
    Command.PREMOVE: ("Have a move played as soon as it is your turn", ["premove knight f3"]),
    Command.CANCEL_PREMOVE: ("Forget it", ["cancel the premove"]),
    Command.PEEK: ("See the board for a moment, in unrated blindfold", ["peek"]),
    Command.HINT: ("Hear a good move, where hints are allowed", ["hint", "give me a hint"]),
    Command.BERSERK: ("In an arena, halve your time for an extra point", ["berserk"]),
    Command.CLAIM: ("On lichess, win against an opponent who has left", ["claim the win"]),
    Command.STOP: ("Make Parlor stop speaking", ["stop", "be quiet"]),
    Command.AGAIN: ("Hear that again", ["again", "pardon"]),
    Command.FASTER: ("Make Parlor speak faster", ["faster", "speak faster"]),
    Command.SLOWER: ("Make Parlor speak more slowly", ["slower", "slow down"]),
    Command.SLEEP: ("Ignore everything but “wake up”", ["stop listening"]),
    Command.WAKE: ("Listen again", ["wake up", "Parlor, wake up", "start listening"]),
    Command.REMATCH: ("Offer a rematch", ["rematch", "play again"]),
    Command.FORWARD: ("Step forward", ["next", "next move", "forward"]),
    Command.BACKWARD: ("Step back", ["back", "previous move"]),
    Command.TO_START: ("Go to the first position", ["go to the start", "replay the game"]),
    Command.TO_END: ("Go to the last position", ["go to the end"]),
    Command.TO_MOVE: ("Go to a move", ["go to move twelve"]),
    Command.ANALYSE: ("Analyse the game, and hear how you played", ["analyse the game"]),
    Command.RETRY: ("Look for better moves where you went wrong", ["retry my mistakes"]),
    Command.FIND_GAME: (
        "Find a game. What you leave out is as on the front page",
        [
            *("play blindfold, ten minutes", "play the computer, level three", "find a game"),
            "play easy, five plus three, against the computer, as black",
        ],
    ),
    Command.STOP_LOOKING: ("Stop waiting for an opponent", ["stop looking", "cancel"]),
    Command.ACCEPT_CHALLENGE: ("Accept a challenge", ["accept the challenge"]),
    Command.DECLINE_CHALLENGE: ("Decline it", ["decline the challenge"]),
    Command.KEEP_SCORE: (
        "Keep the clocks and score for two people at a real board",
        ["keep score", "keep score, fifteen minutes"],
    ),
    Command.DRILL: (
        "Begin a drill",
        ["square colours", "knight routes", "follow a game", "mate in one", "mate in two"],
    ),
    Command.PUZZLES: ("Solve lichess puzzles", ["puzzles"]),
    Command.ENTER_ROOM: ("Enter a public room", ["go to the room"]),
    Command.JOIN_ARENA: ("Join the next arena", ["join the arena"]),
    Command.GO_HOME: ("Go to the front page", ["go home"]),
    Command.WHO: ("Hear who is in the room", ["who is here"]),
    Command.SIT: ("Take a chair", ["sit at table two", "sit at table one as black"]),
    Command.STAND: ("Leave your chair", ["stand up"]),
    Command.WATCH: ("Put a table on the wall, and hear its moves", ["watch table three"]),
    Command.STANDINGS: ("Hear the arena's standings", ["standings"]),
    Command.PAUSE: ("Get no new arena games for now", ["pause"]),
    Command.WITHDRAW: ("Leave the arena", ["withdraw from the arena"]),
    Command.SKIP: ("Hear the answer, and go on", ["skip", "I don't know"]),
    Command.ANSWER: ("Answer a drill", ["light", "dark", "f3, g5", "white knight", "nothing"]),
}
_WHERE = {
    "In a game": (Subject.GAME, Subject.EXTRAS),
    "Parlor's voice and ears": (Subject.VOICE, Subject.WAKING),
    "After a game, hands-free": (Subject.REPLAY,),
    "Anywhere else, hands-free": (Subject.CLUB,),
    "In a room or an arena, hands-free": (Subject.COMPANY,),
    "In a drill": (Subject.ANSWERS, Subject.SKIPPING),
}


@dataclass(frozen=True)
class Example:
    say: str
    means: str


@dataclass(frozen=True)
class Topic:
    title: str
    examples: list[Example]


@cache
def topics() -> list[Topic]:
    """Raises `ValueError` if the grammar no longer takes one of the examples."""
    commands = [
        Topic(title, [_command(subject, one) for subject in subjects for one in TOPICS[subject]])
        for title, subjects in _WHERE.items()
    ]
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
        *commands,
        Topic("Files", alphabet),
        Topic("Pieces", pieces),
    ]


def _command(subject: Subject, command: Command) -> Example:
    means, says = COMMANDS[command]
    for say in says:
        heard = understand_text(say, Situation(topics=(subject,))).intent
        if not (isinstance(heard, Order) and heard.command == command):
            raise ValueError(f"The help's example {say!r} is read as {heard}.")
    return Example(" · ".join(says), means)


def _meaning(example: str) -> str:
    match understand_text(example, Situation(_SHOWCASE)).intent:
        case Play(move):
            return announce.sentence(announce.choices(chess.Board(_SHOWCASE), [move])[0])
        case other:
            raise ValueError(f"The help's example {example!r} is read as {other}.")
