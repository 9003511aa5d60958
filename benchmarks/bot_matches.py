"""Each level plays the one below it. With --write, the ratings that players are shown come from the scores."""

import asyncio
import json
import math
import random
from itertools import accumulate, pairwise
from pathlib import Path

import typer

from benchmarks.cases import hold_to
from parlor.bots import beginner, levels
from parlor.bots.engines import Engines, find_stockfish
from parlor.bots.levels import LEVELS
from parlor.infra.workers import Workers
from parlor.rules import referee
from parlor.rules.game import Game
from parlor.rules.referee import Attempt
from parlor.rules.terms import Color, Terms

ANCHOR = (4, 1_350)
"""Stockfish's makers put its lowest skill at about this rating."""
_OPENING_PLIES = 4
_LONGEST = 240
_DECISIVE = 700
_A_ROOK = 500
_SURE_FOR = 6


async def play(engines: Engines, stronger: int, color: Color, seed: int) -> float:
    """The stronger level's score. A game is called once both engines agree that it is won, or at 120 moves."""
    game, opening = Game(Terms("board", None)), beginner.continuation([], _OPENING_PLIES, seed)
    for event in referee.both_ready(game):
        game.apply(event, 0)
    leads: list[int] = []
    while not game.end and game.ply < _LONGEST:
        is_stronger = game.turn == color
        if game.ply < _OPENING_PLIES:
            uci = opening[game.ply]
        else:
            thought = await engines.think(game, LEVELS[stronger if is_stronger else stronger - 1])
            uci, leads = (
                thought.uci,
                [*leads[1 - _SURE_FOR :], thought.lead * (1 if is_stronger else -1)],
            )
        if stronger > ANCHOR[0] and len(leads) == _SURE_FOR and min(map(abs, leads)) > _DECISIVE:
            return float(leads[-1] > 0)
        for event in referee.move(game, game.turn, Attempt(game.ply, uci, "engine"), 0):
            game.apply(event, 0)
    if game.end:
        return 0.5 if game.end.winner is None else float(game.end.winner == color)
    lead = beginner.material(game.board, color == "white")
    return 0.5 if abs(lead) < _A_ROOK else float(lead > 0)


async def matches(games: int, top_games: int) -> dict[int, tuple[float, int]]:
    workers, rng, scores = Workers(1, max_waiting=10), random.Random(0), {}
    engines = Engines(workers, find_stockfish(None))
    if not engines.has(max(LEVELS)):
        raise SystemExit("This needs Stockfish.")
    for weaker, stronger in pairwise(LEVELS):
        count = top_games if stronger >= max(LEVELS) - 1 else games
        # Each opening is played from both sides.
        seeds = [rng.getrandbits(32) for _ in range(count // 2)]
        results = [
            await play(engines, stronger, c, seed) for seed in seeds for c in ("white", "black")
        ]
        scores[stronger] = (sum(results), len(results))
        print(f"level {stronger} against {weaker}: {sum(results):g} of {len(results)}", flush=True)
    workers.close()
    return scores


def main(games: int = 40, top_games: int = 12, write: bool = False) -> None:
    scores = asyncio.run(matches(games, top_games))
    # One draw is added to each match, so that a clean sweep gives a finite gap.
    gaps = [400 * math.log10((won + 0.5) / (played - won + 0.5)) for won, played in scores.values()]
    ladder = list(accumulate(gaps, initial=0.0))
    ratings = [50 * round((step - ladder[ANCHOR[0] - 1] + ANCHOR[1]) / 50) for step in ladder]
    print("ratings:", ratings)
    if write:
        Path(str(levels.RATINGS_FILE)).write_text(json.dumps(ratings) + "\n")
    hold_to(
        {
            f"level {level - 1}'s share against {level}": (1 - won / played, 0.45)
            for level, (won, played) in scores.items()
        }
    )


if __name__ == "__main__":
    typer.run(main)
