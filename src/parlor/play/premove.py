"""A move given on the opponent's turn. It belongs to the next ply, and dies with any other."""

from dataclasses import dataclass

import chess

from parlor.language.moves import Description, position
from parlor.protocol.game import Premove
from parlor.rules.game import Game
from parlor.rules.referee import Attempt


@dataclass(frozen=True)
class Waiting:
    said: Description
    attempt: Attempt
    """Its ply is the one before the opponent's move."""

    @classmethod
    def pointed(cls, attempt: Attempt) -> "Waiting":
        origin, target = chess.parse_square(attempt.uci[:2]), chess.parse_square(attempt.uci[2:4])
        (from_rank, from_file), (to_rank, to_file) = divmod(origin, 8), divmod(target, 8)
        piece = chess.PIECE_SYMBOLS.index(attempt.uci[4]) if attempt.uci[4:] else None
        return cls(
            Description(None, from_file, from_rank, to_file, to_rank, promotion=piece), attempt
        )

    def shown(self) -> Premove:
        return Premove(name=str(self.said), uci=self.attempt.uci or None)

    def is_due(self, game: Game) -> bool:
        return game.ply != self.attempt.ply or not game.playing

    def move_in(self, game: Game) -> str | None:
        """The one legal move that it means now. A pawn that was told nothing else becomes a queen."""
        if game.ply != self.attempt.ply + 1 or not game.playing:
            return None
        fitting = position(game.fen).fitting(self.said)
        alike = len({(move.from_square, move.to_square) for move in fitting}) == 1
        return fitting[0].uci() if alike else None
