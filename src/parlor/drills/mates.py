"""Positions with a forced mate, found by scattering a few pieces until there is one."""

import random

import chess

_ATTACKERS = ("QR", "RR", "QB", "QN", "RN", "RB", "RBN", "QP", "RRP", "QNP", "BBN")
_DEFENDERS = ("", "p", "p", "pp", "r", "n", "b", "pn", "pr")


def mating_moves(board: chess.Board, within: int) -> list[chess.Move]:
    """The moves that force mate in at most ``within``."""
    return [move for move in list(board.legal_moves) if _forces_mate(board, move, within)]


def _forces_mate(board: chess.Board, move: chess.Move, within: int) -> bool:
    board.push(move)
    forced = board.is_checkmate()
    if within > 1 and not forced and (replies := list(board.legal_moves)):
        forced = all(_loses(board, reply, within - 1) for reply in replies)
    board.pop()
    return forced


def _loses(board: chess.Board, reply: chess.Move, within: int) -> bool:
    board.push(reply)
    lost = any(_forces_mate(board, move, within) for move in list(board.legal_moves))
    board.pop()
    return lost


def generate(moves: int, seed: int) -> str:
    """As FEN, with White to mate in exactly ``moves``."""
    rng = random.Random(seed)
    while True:
        board = _scattered(rng)
        if not board.is_valid() or board.is_check():
            continue
        sooner = moves > 1 and mating_moves(board, moves - 1)
        if not sooner and 0 < len(mating_moves(board, moves)) <= 2:
            return board.fen()


def _scattered(rng: random.Random) -> chess.Board:
    board = chess.Board(None)
    king = rng.choice(list(chess.SquareSet(chess.BB_BACKRANKS | chess.BB_FILE_A | chess.BB_FILE_H)))
    board.set_piece_at(king, chess.Piece.from_symbol("k"))
    for letter in "K" + rng.choice(_ATTACKERS) + rng.choice(_DEFENDERS):
        reach = 1 if letter == "p" else 7 if letter in "QRB" else 3
        free = [
            s
            for s in chess.SQUARES
            if chess.square_distance(s, king) <= reach and not board.piece_at(s)
        ]
        if free:  # A king in the corner can be surrounded already.
            board.set_piece_at(rng.choice(free), chess.Piece.from_symbol(letter))
    return board
