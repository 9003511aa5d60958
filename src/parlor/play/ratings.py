"""Ratings on the disk. A result and its rating changes are written in one transaction."""

from dataclasses import dataclass

from parlor.infra.database import Conflict, Database, Statement
from parlor.infra.time import DAY, date
from parlor.rules.ratings import Rating
from parlor.rules.terms import COLORS, Color, Mode, other

_TRIES = 20


@dataclass(frozen=True, slots=True)
class Change:
    before: Rating
    after: Rating | None = None


def as_of_today(value: float, deviation: float, played_at: int) -> Rating:
    return Rating(value, deviation).after_idling((date() - played_at) / DAY)


async def current(database: Database, player: str, mode: Mode) -> tuple[Rating, int]:
    """The rating, and how many games it rests on."""
    rows = await database.read(
        "SELECT rating, deviation, played_at, wins + draws + losses FROM ratings WHERE player = ? AND mode = ?",
        player,
        mode,
    )
    return (as_of_today(*rows[0][:3]), rows[0][3]) if rows else (Rating(), 0)


async def of_player(database: Database, player: str) -> dict[Mode, Rating]:
    query = "SELECT mode, rating, deviation, played_at FROM ratings WHERE player = ?"
    return {row[0]: as_of_today(*row[1:]) for row in await database.read(query, player)}


async def of_game(database: Database, game: str) -> dict[str, Change]:
    rows = await database.read(
        "SELECT player, rating_before, deviation_before, rating, deviation FROM rating_changes WHERE game = ?",
        game,
    )
    return {row[0]: Change(Rating(*row[1:3]), Rating(*row[3:])) for row in rows}


async def settle(
    database: Database,
    game: str,
    ids: dict[Color, str],
    mode: Mode,
    winner: Color | None,
    result: list[Statement],
) -> dict[Color, Change]:
    """Store ``result`` with its changes. If another game of either player's ends meanwhile, work them out again."""
    for tries_left in reversed(range(_TRIES)):
        changes, statements = await _changes(database, game, ids, mode, winner)
        try:
            await database.write(*result, *statements)
            break
        except Conflict:
            if not tries_left:
                raise
    return changes


async def _changes(
    database: Database, game: str, ids: dict[Color, str], mode: Mode, winner: Color | None
) -> tuple[dict[Color, Change], list[Statement]]:
    """The changes, and the statements that make them. Their keys refuse a game rated twice, or from a stale rating."""
    standing = {color: await current(database, ids[color], mode) for color in COLORS}
    changes: dict[Color, Change] = {}
    statements: list[Statement] = []
    for color, (before, games) in standing.items():
        score = 0.5 if winner is None else float(winner == color)
        after = before.after([(standing[other(color)][0], score)])
        changes[color] = Change(before, after)
        statements += [
            (
                "INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    ids[color],
                    mode,
                    games + 1,
                    game,
                    before.value,
                    before.deviation,
                    after.value,
                    after.deviation,
                    date(),
                ),
            ),
            (
                """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, mode) DO UPDATE SET
                rating = excluded.rating, deviation = excluded.deviation, provisional = excluded.provisional,
                wins = ratings.wins + excluded.wins, draws = ratings.draws + excluded.draws,
                losses = ratings.losses + excluded.losses, played_at = excluded.played_at""",
                (
                    ids[color],
                    mode,
                    after.value,
                    after.deviation,
                    after.provisional,
                    int(score == 1),
                    int(score == 0.5),
                    int(score == 0),
                    date(),
                ),
            ),
        ]
    return changes, statements
