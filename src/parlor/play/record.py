"""Storing what has happened in a game, with all that follows from it, in one transaction."""

import logging

from parlor.infra import metrics
from parlor.infra.database import Database
from parlor.infra.time import steady
from parlor.play import ratings, store
from parlor.play.ratings import Change
from parlor.play.store import Pairing
from parlor.rules.events import Ended, Event, Moved, Rematched
from parlor.rules.game import Game
from parlor.rules.ratings import counts
from parlor.rules.terms import Color

log = logging.getLogger(__name__)


async def record(
    database: Database, pairing: Pairing, game: Game, events: list[Event]
) -> dict[Color, Change]:
    """``events`` have yet to be applied to ``game``. Returns the changes to ratings, if it has ended."""
    began, first, last, changes = steady(), events[0], events[-1], dict[Color, Change]()
    statements = store.recording(pairing.game, game.version, game.turn, events)
    if isinstance(last, Rematched):
        statements.append(
            store.opening(last.game, pairing.ids["black"], pairing.ids["white"], game.terms)
        )
    if isinstance(last, Ended) and counts(game, last):
        changes = await ratings.settle(
            database, pairing.game, pairing.ids, game.terms.mode, last.winner, statements
        )
    else:
        await database.write(*statements)
    metrics.STORING.observe((steady() - began) / 1_000)
    if isinstance(first, Moved):
        metrics.MOVES.labels(first.input).inc()
    if isinstance(last, Ended):
        metrics.GAMES_ENDED.labels(last.ending).inc()
        log.info("A game has ended: %s", last.ending, extra={"game": pairing.game})
    return changes
