"""How each player has done at each drill."""

from typing import get_args

from parlor.infra.database import Database
from parlor.protocol.drills import Kind, Progress


async def of_player(database: Database, player: str) -> dict[Kind, Progress]:
    query = 'SELECT drill, tries, "right", streak, best FROM drills WHERE player = ?'
    done = {row["drill"]: Progress(**row) for row in await database.read_named(query, player)}
    return {drill: done.get(drill, Progress(drill=drill)) for drill in get_args(Kind)}


async def record(database: Database, player: str, drill: Kind, *, right: bool) -> Progress:
    await database.write(
        (
            """INSERT INTO drills VALUES (?1, ?2, 1, ?3, ?3, ?3) ON CONFLICT (player, drill) DO UPDATE SET
            tries = tries + 1, "right" = "right" + ?3, streak = (streak + 1) * ?3,
            best = max(best, (streak + 1) * ?3)""",
            (player, drill, right),
        )
    )
    return (await of_player(database, player))[drill]
