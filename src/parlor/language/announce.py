"""From what happened to the words that tell a player about it."""

import re
from collections.abc import Sequence
from itertools import groupby

import chess

from parlor.language.grammar import GRAMMAR
from parlor.language.words import FILES, PLAIN_RANKS, RANKS, UNKNOWN, Words
from parlor.rules.clock import Clock
from parlor.rules.events import (
    Declined,
    Ended,
    Ending,
    Event,
    Moved,
    Offer,
    Offered,
    Readied,
    Slipped,
    Struck,
    TookBack,
)
from parlor.rules.game import Game
from parlor.rules.ratings import Rating
from parlor.rules.referee import MAX_STRIKES
from parlor.rules.terms import Color, Millis

_SAN = re.compile(r"([NBRQK]?)([a-h]?[1-8]??)(x?)([a-h][1-8])(?:=([NBRQ]))?")
_SQUARE = re.compile(r"\b([a-h])([1-8])\b|(?<!\w)([a-h])(?= (?:takes|to|or) |-)")
_MOVES_A_PART = 2

_DRAWS: dict[Ending, str] = {
    "stalemate": "Stalemate. The game is a draw.",
    "repetition": "Draw by repetition.",
    "fifty_moves": "Draw by the fifty-move rule.",
    "insufficient_material": "Draw: there is too little material to mate.",
    "agreement": "Draw by agreement.",
    "aborted": "The game was aborted.",
}
_LOSSES: dict[Ending, str] = {
    "timeout": "{who} ran out of time",
    "resignation": "{who} resigned",
    "strikes": "{who} made three illegal moves",
    "disconnect": "{who} left the game",
}
_OFFERS: dict[Offer, str] = {
    "draw": "offers a draw",
    "takeback": "asks to take back a move",
    "rematch": "offers a rematch",
}


def move(san: str) -> str:
    """Notation in words: "Nbxd2+" is "knight b takes d2, check"."""
    suffix = {"+": ", check", "#": ", checkmate"}.get(san[-1], "")
    if not (found := _SAN.match(san)):
        return f"castles {'queenside' if san.startswith('O-O-O') else 'kingside'}{suffix}"
    piece, origin, takes, target, promotion = found.groups()
    parts = [
        _piece(piece) if piece or not origin else "",
        origin,
        "takes" if takes else "to",
        target,
    ]
    return (
        " ".join(filter(None, parts))
        + (f", promotes to {_piece(promotion)}" if promotion else "")
        + suffix
    )


def _piece(letter: str) -> str:
    return chess.piece_name(chess.Piece.from_symbol(letter or "P").piece_type)


def aloud(text: str) -> str:
    """For a synthesiser, which may read "4 c" as a temperature and "a" as the article."""

    def spell(found: re.Match[str]) -> str:
        file, rank, alone = found.groups()
        return f"{file.upper()} {PLAIN_RANKS[int(rank) - 1]}" if file else alone.upper()

    return _SQUARE.sub(spell, text)


def caption(words: Words) -> str:
    """What was heard, in the grammar's own words only: a free transcript can be anything."""
    shown: list[str] = []
    for previous, word in zip(("", *words), words, strict=False):
        if word in RANKS and previous in FILES:
            shown[-1] = f"{chess.FILE_NAMES[FILES[previous]]}{RANKS[word] + 1}"
        elif word != "um":
            shown.append(word if word != UNKNOWN and GRAMMAR.knows(word) else "…")
    return re.sub(r"\bi\b", "I", " ".join(word for word, _ in groupby(shown)))


def sentence(text: str) -> str:
    return text if _SQUARE.match(text) else text[:1].upper() + text[1:]


def choices(board: chess.Board, moves: Sequence[str]) -> list[str]:
    """Each move of a question in words. They give no check away, as a blindfold game must not."""
    return [move(board.san(chess.Move.from_uci(uci)).rstrip("+#")) for uci in moves]


def question(named: Sequence[str]) -> str:
    if len(named) == 1:
        return f"{sentence(named[0])}? Say yes or no."
    if len({name.partition(", promotes")[0] for name in named}) == 1:
        return "Promote to a queen, rook, bishop or knight?"
    return (
        f"{sentence(', or '.join(named))}? Say {'first or second' if len(named) == 2 else 'which'}."
    )


def offer(kind: Offer) -> str:
    return f"Your opponent {_OFFERS[kind]}. Yes or no?"


def result(end: Ended, viewer: Color) -> str:
    if end.ending in _DRAWS:
        return _DRAWS[end.ending]
    who = "A player" if end.winner is None else "Your opponent" if end.winner == viewer else "You"
    cause = "Checkmate" if end.ending == "checkmate" else _LOSSES[end.ending].format(who=who)
    if end.winner is None:
        return f"{cause}, but mate was no longer possible. The game is a draw."
    return f"{cause}. {'You win' if end.winner == viewer else 'You lose'}."


def rating(before: Rating, after: Rating) -> str:
    change = round(after.value) - round(before.value)
    moved = f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"
    return f"Your rating is {round(after.value)}, {moved}."


def event(happened: Event, game: Game, viewer: Color) -> str | None:
    """What ``viewer`` needs to be told, given the game as it is afterwards."""
    yours = " Your move." if game.turn == viewer else ""
    match happened:
        case Readied() if game.started:
            return f"The game has started. You are {viewer}.{yours}"
        case Moved() if yours:
            return sentence(move(game.plies[-1].san).removesuffix(", checkmate")) + "."
        case Slipped(color):
            return (
                "Taken back."
                if color == viewer
                else "Your opponent took that back: a slip of the tongue."
            )
        case Struck(color) if color != viewer:
            return f"Your opponent tried an illegal move: strike {game.strikes[color]} of {MAX_STRIKES}."
        case Offered(color, kind):
            return f"You asked for a {kind}." if color == viewer else offer(kind)
        case Declined(color, kind):
            return f"{'You' if color == viewer else 'Your opponent'} declined the {kind}."
        case TookBack(plies):
            return f"{'One move was' if plies == 1 else 'Two moves were'} taken back.{yours}"
        case Ended():
            return result(happened, viewer)
    return None


def catch_up(game: Game, viewer: Color) -> str | None:
    """For a player who has just come back to a game in progress."""
    if not game.playing:
        return None
    return f"{last_move(game)[0]} {'Your move.' if game.turn == viewer else 'Waiting for your opponent.'}"


def last_move(game: Game) -> list[str]:
    if not game.plies:
        return ["No move has been made."]
    return [f"{'White' if game.ply % 2 else 'Black'} played {move(game.plies[-1].san)}."]


def all_moves(game: Game) -> list[str]:
    """In short parts, so that the player can get a word in between them."""
    numbered = [
        f"{ply // 2 + 1}. " + "; ".join(move(one.san) for one in game.plies[ply : ply + 2]) + "."
        for ply in range(0, game.ply, 2)
    ]
    parts = [
        " ".join(numbered[n : n + _MOVES_A_PART]) for n in range(0, len(numbered), _MOVES_A_PART)
    ]
    return parts or last_move(game)


def clocks(yours: Clock | None, theirs: Clock | None) -> list[str]:
    if not (yours and theirs):
        return ["This game has no clock."]
    return [f"You have {_duration(yours.left)}. Your opponent has {_duration(theirs.left)}."]


def _duration(time: Millis) -> str:
    amounts = zip(divmod(time // 1_000, 60), ("minute", "second"), strict=True)
    return " ".join(f"{n} {unit}{'s' * (n != 1)}" for n, unit in amounts if n) or "no time"


def position(board: chess.Board) -> list[str]:
    parts = []
    for color in chess.COLORS:
        for kind in reversed(chess.PIECE_TYPES):
            if squares := [chess.square_name(square) for square in board.pieces(kind, color)]:
                name = (
                    f"{chess.COLOR_NAMES[color]} {chess.piece_name(kind)}{'s' * (len(squares) > 1)}"
                )
                parts.append(f"{sentence(name)} on {', '.join(squares)}.")
    return [" ".join(parts[n : n + 3]) for n in range(0, len(parts), 3)]
