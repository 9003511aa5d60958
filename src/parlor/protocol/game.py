"""The messages of a game's socket."""

from typing import Annotated, Literal, Self

import chess
from pydantic import Field, NonNegativeInt

from parlor.language import announce
from parlor.language.commands import Command
from parlor.protocol.message import Message, Ping, Pong, Refusal, Uci
from parlor.protocol.players import Player, ShownRating
from parlor.protocol.voice import Line, Text, VoiceNews, VoiceRequest
from parlor.rules.events import Ending, Input, Offer
from parlor.rules.terms import Color, Terms, Veil


class Ready(Message):
    type: Literal["ready"] = "ready"


class MovePiece(Message):
    """A move made on the board, or chosen from the open question."""

    type: Literal["move"] = "move"
    ply: NonNegativeInt
    """Plies already played, so that a repeated or stale move cannot land."""
    after: Uci | None = None
    """The last move that the player had seen."""
    uci: Uci
    premove: bool = False
    """To be played after the opponent's move, if it is legal then."""


class Say(Message):
    """Typed words: a move, a command or an answer."""

    type: Literal["say"] = "say"
    ply: NonNegativeInt
    after: Uci | None = None
    number: NonNegativeInt
    """Higher each time on one socket, so that a repeated message cannot earn a second strike."""
    text: Text


class GiveCommand(Message):
    type: Literal["command"] = "command"
    command: Command


class Answer(Message):
    type: Literal["answer"] = "answer"
    to: Offer | Literal["move", "resign"]
    """The question that the player was looking at."""
    yes: bool


class ChooseVeil(Message):
    type: Literal["veil"] = "veil"
    veil: Veil


Act = Ready | MovePiece | Say | GiveCommand | Answer | ChooseVeil
GameRequest = Annotated[Act | VoiceRequest | Pong, Field(discriminator="type")]


class PlayedMove(Message):
    san: str
    name: str
    """The move in words."""
    uci: str
    input: Input | None
    """Unknown in an imported game."""
    clock_ms: int | None
    placement: str | None
    """The pieces after it, as in FEN. Given once the game is over."""
    words: str
    """What was said or typed. Empty for the opponent's moves."""


class Side(Message):
    ready: bool
    clock_ms: int | None
    strikes: int
    peeks: int
    berserk: bool
    away: bool
    forfeits_in_ms: int | None
    rating: ShownRating | None
    new_rating: ShownRating | None


class Result(Message):
    winner: Color | None
    ending: Ending
    text: str


Action = Offer | Literal["abort", "resign", "berserk", "hint"]


class GameState(Message):
    placement: str | None
    """The pieces as in FEN, as far as your veil lets you see them."""
    veil: Veil
    turn: Color
    drawn: bool
    """The last move draws unless it turns out to have been a slip, so nobody is to move."""
    clock_runs: bool
    first_move_in_ms: int | None
    """In an arena, what is left of the time for the first move of the side to move."""
    white: Side
    black: Side
    legal: list[str]
    """Your legal moves, on your turn in board mode."""
    offered: list[Offer]
    """Your own offers that are waiting for an answer."""
    may: list[Action]
    result: Result | None
    rematch: str | None


class Snapshot(Message):
    """The whole game as one player may see it. Every socket begins with one."""

    type: Literal["snapshot"] = "snapshot"
    version: int
    you: Color
    white: Player
    black: Player
    terms: Terms
    moves: list[PlayedMove]
    state: GameState
    news: list[Line]


class Update(Message):
    type: Literal["update"] = "update"
    since: int
    """The version that this builds on. A client that has another one must reconnect."""
    version: int
    kept: int
    """How many of the known moves still stand. ``moves`` follow them."""
    moves: list[PlayedMove]
    state: GameState
    news: list[Line]


class Option(Message):
    uci: str
    name: str


class Question(Message):
    about: Offer | Literal["move", "resign"]
    text: str
    options: list[Option] = Field(default_factory=list)

    @classmethod
    def which(cls, board: chess.Board, moves: tuple[str, ...]) -> Self:
        names = announce.choices(board, moves)
        options = [Option(uci=uci, name=name) for uci, name in zip(moves, names, strict=True)]
        return cls(about="move", text=announce.question(names), options=options)


class Asking(Message):
    type: Literal["asking"] = "asking"
    question: Question | None


class Premove(Message):
    name: str
    uci: str | None
    """If it was made on the board."""


class Premoving(Message):
    type: Literal["premoving"] = "premoving"
    premove: Premove | None


class Peek(Message):
    """To be shown for a moment."""

    type: Literal["peek"] = "peek"
    placement: str


class Hint(Message):
    type: Literal["hint"] = "hint"
    uci: str


class Relayed(Message):
    """For the page to send to lichess, which only it can."""

    type: Literal["relayed"] = "relayed"
    action: str
    """What follows the game's id in the Board API's path."""
    ply: int
    """lichess takes a move for whatever position it has, so the page must check this."""


class Audience(Message):
    type: Literal["audience"] = "audience"
    viewers: int


GameNews = (
    Snapshot
    | Update
    | Asking
    | Premoving
    | Peek
    | Hint
    | Relayed
    | Audience
    | VoiceNews
    | Refusal
    | Ping
)
