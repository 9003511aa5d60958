"""Stockfish over UCI. This runs in a worker process, whose low priority the engine inherits."""

from functools import cache

import chess
import chess.engine

from parlor.bots.levels import Skill

_PATIENCE_S = 5
_MATE = 10_000


class EngineFailed(Exception):
    """It would not start, died or hung. The next search starts another."""


@cache
def _engine(path: str) -> chess.engine.SimpleEngine:
    return chess.engine.SimpleEngine.popen_uci(path, timeout=_PATIENCE_S)


def stop(path: str) -> None:
    _engine(path).close()
    _engine.cache_clear()


def search(path: str, moves: list[str], level: Skill) -> tuple[str, int]:
    """Its move, and how far ahead it thinks the mover is, in hundredths of a pawn."""
    board, engine = chess.Board(), None
    for move in moves:
        board.push_uci(move)
    limit = chess.engine.Limit(level.seconds, level.depth)
    try:
        engine = _engine(path)
        found = engine.play(
            board, limit, info=chess.engine.INFO_SCORE, options={"Skill Level": level.skill}
        )
        if found.move is None:
            raise chess.engine.EngineError("no move")
    except (OSError, chess.engine.EngineError, TimeoutError) as error:
        _engine.cache_clear()
        if engine:
            engine.close()
        raise EngineFailed(repr(error)) from None
    score = found.info.get("score")
    return found.move.uci(), score.relative.score(mate_score=_MATE) if score else 0
