"""From what happened to the words that tell a player about it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import chess

from parlor.language.grammar import GRAMMAR
from parlor.language.words import FILES, RANKS, UNKNOWN, Words
from parlor.rules.events import (
    Berserked,
    Declined,
    Ended,
    Ending,
    Event,
    Moved,
    Offer,
    Offered,
    Peeked,
    Readied,
    Slipped,
    Struck,
    TookBack,
    Veiled,
)
from parlor.rules.game import Game
from parlor.rules.ratings import Rating
from parlor.rules.referee import MAX_STRIKES, is_to_move
from parlor.rules.terms import Color, Veil, other

_SAN = re.compile(r"([NBRQK]?)([a-h]?[1-8]??)(x?)([a-h][1-8])(?:=([NBRQ]))?")
_SQUARE = re.compile(r"[a-h][1-8 ]")

NOT_CAUGHT = "I did not catch that. Say it again."

_DRAWS: dict[Ending, str] = {
    "stalemate": "Stalemate. The game is a draw.",
    "repetition": "Draw by repetition.",
    "fifty_moves": "Draw by the fifty-move rule.",
    "insufficient_material": "Draw: there is too little material to mate.",
    "agreement": "Draw by agreement.",
    "aborted": "The game was aborted.",
    "unfinished": "The game was left unfinished.",
}
_LOSSES: dict[Ending, str] = {
    "checkmate": "Checkmate",
    "timeout": "{who} ran out of time",
    "resignation": "{who} resigned",
    "strikes": "{who} made three illegal moves",
    "disconnect": "{who} left the game",
    "adjudicated": "lichess ended the game",
    "no_show": "{who} did not begin in time",
}
_VEILS: dict[Veil, str] = {
    "none": "all the pieces",
    "discs": "the pieces as discs",
    "one_side": "only one side's pieces",
    "empty": "an empty board",
    "all": "no board",
}
_OFFERS: dict[Offer, str] = {
    "draw": "offers a draw",
    "takeback": "asks to take back a move",
    "rematch": "offers a rematch",
}


@lru_cache(5_000)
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


def illegal(named: str) -> str:
    return f"{sentence(named)} is not legal."


def offer(kind: Offer) -> str:
    return f"Your opponent {_OFFERS[kind]}. Yes or no?"


def result(end: Ended, viewer: Color | None) -> str:
    """Without a ``viewer``, for somebody who is not playing."""
    if end.ending in _DRAWS:
        return _DRAWS[end.ending]
    if end.winner is None:
        who, outcome = "A player", ", but mate was no longer possible. The game is a draw."
    elif viewer is None:
        who, outcome = other(end.winner).title(), f". {end.winner.title()} wins."
    else:
        who, outcome = (
            ("Your opponent", ". You win.") if end.winner == viewer else ("You", ". You lose.")
        )
    return _LOSSES[end.ending].format(who=who) + outcome


def rating(before: Rating, after: Rating) -> str:
    change = round(after.value) - round(before.value)
    moved = f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"
    return f"Your rating is {round(after.value)}, {moved}."


def event(happened: Event, game: Game, viewer: Color | None) -> str | None:
    """What ``viewer`` needs to be told, given the game as it is afterwards. ``None`` is both players."""
    yours = _to_move(game, viewer)
    match happened:
        case Readied(color) if game.started and (viewer or color == "black"):
            return f"The game has started.{yours}"
        case Readied(color) if viewer:
            return "Waiting for your opponent." if color == viewer else "Your opponent is ready."
        case Moved() if viewer in (None, game.turn):
            played = move(game.plies[-1].san).removesuffix(", checkmate")
            return f"{sentence(played)}." if viewer else f"{other(game.turn).title()}: {played}."
        case Veiled(color, veil) if color == viewer:
            return f"You see {_VEILS[veil]}."
        case Veiled(_, veil) if game.terms.mode == "blindfold":
            return f"Your opponent now sees {_VEILS[veil]}."
        case Berserked(color):
            return f"{'You go' if color == viewer else 'Your opponent goes'} berserk."
        case Peeked(color) if color == viewer:
            return f"Peek number {game.peeks[color]}."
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


def read_back(game: Game) -> str:
    return f"You played {move(game.plies[-1].san).removesuffix(', checkmate')}."


def introduction(game: Game, opponent: str, viewer: Color | None) -> str:
    sides = (
        f"You are {viewer}, against {opponent}." if viewer else "Call your moves aloud, in turn."
    )
    if not game.started:
        return f"{sides} Say ready to begin."
    return (
        f"{sides} {last_move(game)}{_to_move(game, viewer)}"
        if game.ply
        else sides + _to_move(game, viewer)
    )


def catch_up(game: Game, viewer: Color | None) -> str | None:
    """For a player who has just come back to a game in progress."""
    if not game.playing:
        return None if game.end else "You are ready. Waiting for your opponent."
    return last_move(game) + (_to_move(game, viewer) or " Waiting for your opponent.")


def last_move(game: Game) -> str:
    if not game.plies:
        return "No move has been made."
    return f"{other(game.turn).title()} played {move(game.plies[-1].san)}."


def _to_move(game: Game, viewer: Color | None) -> str:
    return " Your move." * is_to_move(game, viewer) if viewer else f" {game.turn.title()} to move."
