"""Positions to hear moves in."""

import random
from collections.abc import Iterator

import chess


def positions(rng: random.Random) -> Iterator[chess.Board]:
    """Those of one random game after another."""
    while True:
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 70:
            yield board.copy(stack=False)
            board.push(rng.choice(list(board.legal_moves)))
