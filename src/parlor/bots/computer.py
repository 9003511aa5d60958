"""The computer at the table: it gets ready, moves and answers offers through the players' own path."""

import asyncio
import random
from dataclasses import replace

from fastapi import APIRouter

from parlor.bots import beginner
from parlor.infra.database import Database
from parlor.infra.identity import AnyPlayer
from parlor.infra.limits import RateLimit
from parlor.infra.time import date, now
from parlor.infra.workers import Overloaded, Workers
from parlor.play.hall import Hall
from parlor.play.table import Table
from parlor.protocol.lobby import GameChoice, GameLink
from parlor.rules import referee
from parlor.rules.events import Event, Offer
from parlor.rules.game import Game
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import Color

BEGINNER = "computer.beginner"
_THINKS_FOR_S = 0.5
_LONG_GAME = 80


class Computer:
    def __init__(self, database: Database, hall: Hall) -> None:
        self._database, self._hall = database, hall
        self._engines: Workers | None = None
        self._thinking: dict[str, asyncio.Task[None]] = {}
        hall.watch(self._on_change)

    async def start(self) -> None:
        self._engines = Workers(1, max_waiting=1_000, niceness=10)
        await self._database.write(
            (
                """INSERT INTO players (id, name, computer, created_at)
                VALUES (?, 'Computer', 1, ?) ON CONFLICT DO NOTHING""",
                (BEGINNER, date()),
            )
        )

    def close(self) -> None:
        for task in self._thinking.values():
            task.cancel()
        if self._engines:
            self._engines.close()
            self._engines = None

    def routes(self) -> APIRouter:
        router = APIRouter(prefix="/api")
        starting = RateLimit(30, per_minute=10, what="new games")

        @router.post("/computer-games")
        async def play_the_computer(choice: GameChoice, player: AnyPlayer) -> GameLink:
            starting.check(player.id)
            terms = replace(choice.terms("computer"), rated=False)
            return GameLink(game=await self._hall.open(player.id, BEGINNER, choice.color, terms))

        return router

    def _on_change(self, table: Table) -> None:
        game, color = table.pairing.game, table.pairing.color_of(BEGINNER)
        if color and game not in self._thinking:
            self._thinking[game] = asyncio.create_task(self._attend(table, color))

    async def _attend(self, table: Table, color: Color) -> None:
        try:
            while self._engines:
                try:
                    if not await self._step(table, color, self._engines):
                        return
                except (Refused, Overloaded):
                    await asyncio.sleep(_THINKS_FOR_S)
        finally:
            del self._thinking[table.pairing.game]

    async def _step(self, table: Table, color: Color, engines: Workers) -> bool:
        """Do the next thing that is up to the computer, if there is one."""
        game = table.game
        if offers := [offer for offer, by in game.offers.items() if by != color]:
            await table.answer(color, offers[0], accept=_accepts(game, color, offers[0]))
        elif color not in game.ready and not game.end:
            await table.ready(color)
        elif game.playing and game.turn == color and game.turn_began is not None:
            await self._move(table, color, engines)
        else:
            return False
        return True

    async def _move(self, table: Table, color: Color, engines: Workers) -> None:
        game, version = table.game, table.game.version
        moves = [ply.uci for ply in game.plies]
        uci, _ = await engines.run(beginner.choose, moves, random.getrandbits(32))
        thought = now()
        await asyncio.sleep(_THINKS_FOR_S)
        while game.version == version and (left := table.time_to_correct()):
            wait = min(left, 250)  # The move may be taken back sooner.
            await asyncio.sleep(wait / 1_000)

        def reply(game: Game, at: int) -> list[Event]:
            # The wait is a courtesy to the player, so the computer's clock does not pay for it.
            attempt = Attempt(len(moves), uci, "engine", queued=at - thought)
            return referee.move(game, color, attempt, at) if game.version == version else []

        await table.act(reply)


def _accepts(game: Game, color: Color, offer: Offer) -> bool:
    lead = beginner.material(game.board, color == "white")
    return offer != "draw" or lead <= -200 or (lead <= 0 and game.ply >= _LONG_GAME)
