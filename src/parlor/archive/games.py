"""A player's own games, and the forgetting of what they said in them."""

import asyncio
import logging

from fastapi import APIRouter

from parlor.infra.database import Database, StorageError
from parlor.infra.identity import PlayerId
from parlor.infra.time import date
from parlor.play.store import TERMS
from parlor.protocol.club import GameSummary, Player

WORDS_KEPT = 7 * 7 * 24 * 60 * 60 * 1_000
_LISTED = 30

log = logging.getLogger(__name__)


def routes(database: Database) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/games")
    async def recent_games(player: PlayerId) -> list[GameSummary]:
        rows = await database.read(
            """SELECT games.id, white = ?1, name, computer, terms, began_at, winner, ending FROM games
            JOIN players ON players.id = CASE white WHEN ?1 THEN black ELSE white END
            WHERE (white = ?1 OR black = ?1) AND (ending IS NULL OR ending <> 'aborted')
            ORDER BY ended_at IS NOT NULL, began_at DESC LIMIT ?2""",
            player,
            _LISTED,
        )
        return [
            GameSummary(
                id=game,
                you="white" if is_white else "black",
                opponent=Player(name=name, computer=computer),
                terms=TERMS.validate_json(terms),
                began_at=began_at,
                winner=winner,
                ending=ending,
            )
            for game, is_white, name, computer, terms, began_at, winner, ending in rows
        ]

    return router


async def forget_old_words(database: Database, today: int) -> None:
    await database.write(
        (
            "UPDATE events SET words = NULL WHERE words IS NOT NULL AND happened_at < ?",
            (today - WORDS_KEPT,),
        )
    )


async def keep_forgetting(database: Database) -> None:
    while True:
        try:
            await forget_old_words(database, date())
        except StorageError as error:
            log.error("Old words could not be deleted: %s", error)
        await asyncio.sleep(60 * 60)
