"""The levels on offer, and starting a game against one."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, status

from parlor.bots import levels
from parlor.bots.engines import Engines
from parlor.infra import limits
from parlor.infra.database import Database
from parlor.infra.identity import LOOKING, AnyPlayer
from parlor.play import ratings
from parlor.play.hall import Hall
from parlor.protocol.lobby import GameChoice, GameLink, Level

_NEEDS_STOCKFISH = "The host can add Stockfish (apt install stockfish) and restart Parlor."


def routes(database: Database, hall: Hall, engines: Engines) -> APIRouter:
    router = APIRouter(prefix="/api")
    estimates = levels.ratings()

    @router.get("/levels", dependencies=[LOOKING])
    async def on_offer() -> list[Level]:
        return [
            Level(
                number=level,
                rating=rating,
                missing=None if engines.has(level) else _NEEDS_STOCKFISH,
            )
            for level, rating in estimates.items()
        ]

    @router.post("/computer-games")
    async def play_the_computer(
        choice: GameChoice, player: AnyPlayer, level: Annotated[int | None, Query()] = None
    ) -> GameLink:
        """Without a level, the one nearest the player's rating."""
        limits.NEW_GAMES.check(player.id)
        if level is None:
            rating, _ = await ratings.current(database, player.id, choice.mode)
            level = min(
                filter(engines.has, estimates), key=lambda n: abs(estimates[n] - rating.value)
            )
        if level not in estimates:
            raise HTTPException(422, f"The levels go from 1 to {len(estimates)}.")
        if not engines.has(level):
            raise HTTPException(
                status.HTTP_409_CONFLICT, f"Level {level} is missing. {_NEEDS_STOCKFISH}"
            )
        terms = replace(choice.terms("computer"), rated=False, hints=True)
        return GameLink(
            game=await hall.open(player.id, levels.player_of(level), choice.color, terms)
        )

    return router
