"""A game as an onlooker may see it: never a player's words, nor the pieces to a blindfold player."""

from dataclasses import replace

import chess

from parlor.language import announce
from parlor.play.store import Pairing
from parlor.protocol.players import ShownRating
from parlor.protocol.sight import SeenMove, SeenPlayer, Sight
from parlor.rules.game import Game
from parlor.rules.terms import Color, Millis

_AT_THE_START = {chess.QUEEN: 1, chess.ROOK: 2, chess.BISHOP: 2, chess.KNIGHT: 2}


def sight(pairing: Pairing, game: Game, you: Color | None, now: Millis) -> Sight:
    def player(color: Color) -> SeenPlayer:
        clock, rating = game.clock(color, now), pairing.ratings.get(color)
        return SeenPlayer(
            **dict(pairing.players[color]),
            rating=ShownRating.of(rating.before) if rating else None,
            clock_ms=clock.left if clock else None,
        )

    veil = game.veil(you) if you else "none"
    last = game.plies[-1] if game.plies and veil != "all" else None
    return Sight(
        game=pairing.game,
        # An arena's id is the key to one that is by link.
        terms=game.terms if you else replace(game.terms, arena=None),
        white=player("white"),
        black=player("black"),
        yours=you,
        placement=game.placement_for(you),
        last=last and SeenMove(uci=last.uci, san=last.san, name=announce.move(last.san)),
        taken=taken(game.board) if veil == "none" else "",
        ply=game.ply,
        turn=game.turn,
        clock_runs=game.clock_runs,
        result=game.end and announce.result(game.end, None),
    )


def taken(board: chess.BaseBoard) -> str:
    """What is missing from a full set. A pawn that has promoted is not."""
    letters = ""
    for color in chess.COLORS:
        missing = {kind: n - len(board.pieces(kind, color)) for kind, n in _AT_THE_START.items()}
        promoted = sum(-count for count in missing.values() if count < 0)
        missing[chess.PAWN] = 8 - len(board.pieces(chess.PAWN, color)) - promoted
        letters += "".join(chess.Piece(kind, color).symbol() * n for kind, n in missing.items())
    return letters
