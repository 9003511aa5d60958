"""Forgetting: the words players said, and games too if the host has set a limit."""

from parlor.infra.chores import every
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database
from parlor.infra.time import DAY, date

WORDS_KEPT = 7 * 7 * DAY
_LONGEST_SESSION = 31 * DAY
_EVERY_S = 60 * 60
_AT_A_TIME = 100
"""A move that is waiting to be stored gets its turn between batches."""


async def forget(database: Database, today: int, keep_games_days: int | None) -> None:
    chores = [
        (
            "UPDATE events SET words = NULL",
            "events",
            "game, version",
            "words IS NOT NULL AND happened_at",
            WORDS_KEPT,
        ),
        (
            "DELETE FROM steam_sign_outs",
            "steam_sign_outs",
            "steam_id",
            "happened_at",
            _LONGEST_SESSION,
        ),
    ]
    if keep_games_days:
        chores += [
            ("DELETE FROM games", "games", "id", "ended_at", keep_games_days * DAY),
            ("DELETE FROM uploads", "uploads", "id", "played_at", keep_games_days * DAY),
            ("DELETE FROM imports", "imports", "id", "imported_at", keep_games_days * DAY),
        ]
    for change, table, key, moment, kept in chores:
        old = f"SELECT {key} FROM {table} WHERE {moment} < ? LIMIT {_AT_A_TIME}"
        while await database.read(old, today - kept):
            await database.write((f"{change} WHERE ({key}) IN ({old})", (today - kept,)))


async def keep_forgetting(
    database: Database, cluster: Cluster, keep_games_days: int | None
) -> None:
    async def if_due_here() -> None:
        if cluster.is_due_here("forgetting"):
            await forget(database, date(), keep_games_days)

    await every(_EVERY_S, if_due_here)
