"""The computer's levels. Stockfish cannot play weakly enough for the first three."""

import json
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Novice:
    """How often the built-in engine does what a stronger player always would."""

    looks_ahead: float
    """Asks what the other side can do anywhere, and not only to the piece that it moves."""
    looks_at_all: float
    """Asks at least whether the piece that it moves can be taken."""
    sees_far: float
    """Notices a capture of its own from across the board, or backwards."""
    whim: int
    """How much it lets a fancy outweigh, in hundredths of a pawn."""


@dataclass(frozen=True)
class Skill:
    """Stockfish's "Skill Level", and how far and how long it may search."""

    skill: int
    depth: int
    seconds: float


STRONGEST_NOVICE = Novice(1, 1, 1, 8)
LEVELS: dict[int, Novice | Skill] = {
    1: Novice(0.05, 0.6, 0.3, 60),
    2: Novice(0.5, 0.95, 0.7, 30),
    3: STRONGEST_NOVICE,
    4: Skill(0, 1, 0.05),
    5: Skill(4, 5, 0.1),
    6: Skill(7, 8, 0.1),
    7: Skill(12, 13, 0.15),
    8: Skill(20, 40, 0.5),
}
RATINGS_FILE = files("parlor.bots") / "ratings.json"
"""Written by `benchmarks.bot_matches`."""


def ratings() -> dict[int, int]:
    return dict(zip(LEVELS, json.loads(RATINGS_FILE.read_bytes()), strict=True))


def player_of(level: int) -> str:
    return f"computer.{level}"
