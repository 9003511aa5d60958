"""Whichever engine a level needs, run in the workers."""

import logging
import os
import random
import shutil
from dataclasses import dataclass
from pathlib import Path

from parlor.bots import beginner, stockfish
from parlor.bots.levels import LEVELS, STRONGEST_NOVICE, Novice, Skill
from parlor.infra.workers import Workers
from parlor.rules.game import Game
from parlor.rules.terms import Millis

_ADVICE = Skill(20, 14, 0.2)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Thought:
    uci: str
    lead: int
    """The mover's, in hundredths of a pawn."""
    queued: Millis


def find_stockfish(setting: Path | None) -> str | None:
    # Debian puts it in a folder that is on a person's PATH, but not on a service's.
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    return shutil.which(setting or "stockfish", path=folders)


class Engines:
    def __init__(self, workers: Workers, stockfish_path: str | None) -> None:
        self._workers, self._stockfish = workers, stockfish_path

    def has(self, level: int) -> bool:
        return isinstance(LEVELS[level], Novice) or self._stockfish is not None

    async def advise(self, game: Game) -> str:
        return (await self.think(game, _ADVICE)).uci

    async def lead(self, game: Game) -> int:
        """That of the side to move."""
        return (await self.think(game, _ADVICE)).lead

    async def think(self, game: Game, level: Novice | Skill) -> Thought:
        """If Stockfish fails twice, or has gone, the built-in engine moves, so that the game goes on."""
        moves = [ply.uci for ply in game.plies]
        lead = beginner.material(game.board, game.board.turn)
        for _ in range(2):
            if isinstance(level, Skill) and self._stockfish:
                try:
                    found, queued = await self._workers.run(
                        stockfish.search, self._stockfish, moves, level
                    )
                    return Thought(*found, queued)
                except stockfish.EngineFailed as failure:
                    log.warning("Stockfish failed, and is being replaced: %s", failure)
        novice = level if isinstance(level, Novice) else STRONGEST_NOVICE
        uci, queued = await self._workers.run(
            beginner.choose, moves, random.getrandbits(32), novice
        )
        return Thought(uci, lead, queued)
