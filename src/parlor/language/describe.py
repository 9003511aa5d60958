"""Answers to a player's questions about the game: its moves, its clocks and where things stand."""

import chess

from parlor.language import announce
from parlor.language.details import Details
from parlor.rules.clock import Clock
from parlor.rules.game import Game
from parlor.rules.terms import Color, Millis

_MOVES_A_PART = 2
_KINDS_A_PART = 3


def moves(game: Game, last: int | None = None) -> list[str]:
    """All of them or the ``last`` few, in short parts, so that the player can get a word in between."""
    numbered = [
        f"{ply // 2 + 1}. "
        + "; ".join(announce.move(one.san) for one in game.plies[ply : ply + 2])
        + "."
        for ply in range(0, game.ply, 2)
    ]
    return _in_parts(numbered[-(last or 0) :], _MOVES_A_PART) or [announce.last_move(game)]


def turn(game: Game, viewer: Color | None) -> str:
    if not game.playing:
        return "The game is over." if game.end else "The game has not started."
    whose = "Your" if game.turn == viewer else f"{game.turn.title()}'s"
    return f"{whose} turn, at move {game.board.fullmove_number}."


def clocks(*readings: tuple[str, Clock | None]) -> str:
    """Each reading begins with its subject, such as "You have"."""
    told = [f"{who} {duration(clock.left)}." for who, clock in readings if clock]
    return " ".join(told) or "This game has no clock."


def duration(time: Millis) -> str:
    amounts = zip(divmod(time // 1_000, 60), ("minute", "second"), strict=True)
    return " ".join(f"{n} {unit}{'s' * (n != 1)}" for n, unit in amounts if n) or "no time"


def position(board: chess.BaseBoard, asked: Details, viewer: Color) -> list[str]:
    if asked.file is not None or asked.rank is not None:
        return [_place(board, asked.file, asked.rank)]
    mine = viewer == "white"
    owners = {
        "mine": [mine],
        "theirs": [not mine],
        "white": [True],
        "black": [False],
        None: chess.COLORS,
    }
    parts = []
    for color in owners[asked.owner]:
        for kind in [asked.piece] if asked.piece else reversed(chess.PIECE_TYPES):
            side, name = chess.COLOR_NAMES[color].title(), chess.piece_name(kind)
            if squares := [chess.square_name(square) for square in board.pieces(kind, color)]:
                parts.append(f"{side} {name}{'s' * (len(squares) > 1)} on {', '.join(squares)}.")
            elif asked.piece:
                parts.append(f"{side} has no {name}.")
    return _in_parts(parts, _KINDS_A_PART)


def piece(found: chess.Piece) -> str:
    return f"{chess.COLOR_NAMES[found.color]} {chess.piece_name(found.piece_type)}"


def _place(board: chess.BaseBoard, file: int | None, rank: int | None) -> str:
    squares = [s for s in chess.SQUARES if file in (None, s % 8) and rank in (None, s // 8)]
    there = [f"{piece(p)} on {chess.square_name(s)}" for s in squares if (p := board.piece_at(s))]
    if there:
        return announce.sentence(", ".join(there)) + "."
    if len(squares) == 1:
        return f"Nothing is on {chess.square_name(squares[0])}."
    line = f"rank {squares[0] // 8 + 1}" if file is None else f"the {chess.FILE_NAMES[file]}-file"
    return f"Nothing is on {line}."


def _in_parts(sentences: list[str], size: int) -> list[str]:
    return [" ".join(sentences[n : n + size]) for n in range(0, len(sentences), size)]
