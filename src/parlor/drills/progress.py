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
            tries = drills.tries + 1, "right" = drills."right" + ?3, streak = (drills.streak + 1) * ?3,
            best = drills.best + CASE drills.streak WHEN drills.best THEN ?3 ELSE 0 END""",
            (player, drill, int(right)),
        )
    )
    return (await of_player(database, player))[drill]
