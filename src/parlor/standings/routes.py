"""A member's profile, and the leaderboard of each mode."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from parlor.infra.database import Database
from parlor.infra.identity import LOOKING
from parlor.infra.members import member_named
from parlor.infra.time import DAY
from parlor.play.ratings import as_of_today
from parlor.protocol.players import Leader, ModeProfile, Profile, RatingOnDay, ShownRating
from parlor.rules.terms import Mode

_LEADERS = 50
_CHARTED_GAMES = 1_000
_RECORD = "rating, deviation, played_at, wins, draws, losses"


def _record(row: list[Any]) -> dict[str, Any]:
    rating = ShownRating.of(as_of_today(*row[:3]))
    return dict(zip(("rating", "wins", "draws", "losses"), (rating, *row[3:]), strict=True))


def routes(database: Database) -> APIRouter:
    router = APIRouter(prefix="/api", dependencies=[LOOKING])

    async def history(player: str, mode: Mode) -> list[RatingOnDay]:
        rows = await database.read(
            "SELECT played_at, rating FROM rating_changes WHERE player = ? AND mode = ? ORDER BY number DESC LIMIT ?",
            player,
            mode,
            _CHARTED_GAMES,
        )
        last_of_each_day = {played_at // DAY: round(rating) for played_at, rating in reversed(rows)}
        return [RatingOnDay(day=day, value=value) for day, value in last_of_each_day.items()]

    @router.get("/profile")
    async def profile(name: Annotated[str, Query(max_length=256)]) -> Profile:
        player = await member_named(database, name)
        [(name, joined_at)] = await database.read(
            "SELECT name, created_at FROM players WHERE id = ?", player
        )
        rows = await database.read(f"SELECT mode, {_RECORD} FROM ratings WHERE player = ?", player)
        modes = [
            ModeProfile(mode=mode, history=await history(player, mode), **_record(row))
            for mode, *row in rows
        ]
        return Profile(name=name, joined_at=joined_at // DAY * DAY, modes=modes)

    @router.get("/leaderboard/{mode}")
    async def leaderboard(mode: Mode) -> list[Leader]:
        """Settled ratings come first: one lucky win does not top the list."""
        rows = await database.read(
            f"""SELECT player, provisional, name, {_RECORD} FROM ratings JOIN players ON id = player
            WHERE mode = ? AND NOT banned ORDER BY provisional, rating DESC LIMIT ?""",
            mode,
            _LEADERS,
        )
        leaders = [Leader(name=name, **_record(row)) for _, _, name, *row in rows]
        # A rating becomes provisional again by idleness alone, and must then give up its place.
        idle = [
            (
                "UPDATE ratings SET provisional = TRUE WHERE player = ? AND mode = ? AND played_at = ?",
                (row[0], mode, row[5]),
            )
            for row, leader in zip(rows, leaders, strict=True)
            if leader.rating.provisional and not row[1]
        ]
        if not idle:
            return leaders
        await database.write(*idle)
        return await leaderboard(mode)

    return router
