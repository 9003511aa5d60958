"""The words that an outside recogniser should listen for in one position."""

from collections import Counter
from itertools import accumulate

import chess

from parlor.language.words import NATO_FILES, PLAIN_PIECES

MAX_TERMS = 50
MAX_BYTES = 450
"""Deepgram stops transcribing past 500 tokens, and no token is shorter than a byte."""


def keyterms(fen: str) -> list[str]:
    """Chess words, then the squares that the most legal moves go to."""
    board = chess.Board(fen)
    targets = Counter(chess.square_name(move.to_square) for move in board.legal_moves)
    terms = [*PLAIN_PIECES, "takes", "check", "resign", "draw", *NATO_FILES]
    terms += ["castle kingside", "castle queenside"] * board.has_castling_rights(board.turn)
    terms += ["en passant"] * board.has_legal_en_passant()
    terms += [square for square, _ in targets.most_common()]
    sizes = accumulate(len(term) + 1 for term in terms)
    return [term for term, size in zip(terms[:MAX_TERMS], sizes, strict=False) if size <= MAX_BYTES]
