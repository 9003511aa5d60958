"""The computer at the table: it gets ready, moves and answers offers through the players' own path."""

import asyncio
import random
from dataclasses import replace

from parlor.bots.engines import Engines
from parlor.bots.levels import LEVELS, Skill, player_of
from parlor.infra.database import Database
from parlor.infra.time import date, now
from parlor.infra.workers import Overloaded
from parlor.play.hall import Hall
from parlor.play.table import Table
from parlor.rules import referee
from parlor.rules.events import Event, Offer
from parlor.rules.game import Game
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import Color, Millis

_RETRY_S = 0.5
_LONGEST_MOMENT: Millis = 2_500
_MOVES_TO_COME = 60
_OPENING = 10
_LONG_GAME = 60
_LOSING, _LEVEL = -150, 40
_LEVEL_OF = {player_of(level): level for level in LEVELS}


def moment(game: Game, rng: random.Random) -> Millis:
    """How long a person might take here: little in the opening, over a recapture or when short of time."""
    clock = game.clocks.get(game.turn)
    affordable = min(_LONGEST_MOMENT, clock.left // _MOVES_TO_COME if clock else _LONGEST_MOMENT)
    obvious = game.ply < _OPENING or "x" in game.plies[-1].san or game.board.is_check()
    return round(affordable * (rng.uniform(0.2, 0.35) if obvious else rng.uniform(0.3, 1)))


def takes_a_draw(lead: int, ply: int) -> bool:
    return lead <= (_LEVEL if ply >= _LONG_GAME else _LOSING)


class Computer:
    def __init__(self, database: Database, hall: Hall, engines: Engines) -> None:
        self._database, self._engines = database, engines
        self._thinking: dict[str, asyncio.Task[None]] = {}
        self._rng = random.Random()
        hall.watch(self._on_change)

    async def start(self) -> None:
        adding = "INSERT INTO players (id, name, computer, created_at) VALUES (?, ?, TRUE, ?) ON CONFLICT DO NOTHING"
        await self._database.write(
            *((adding, (player_of(level), f"Computer, level {level}", date())) for level in LEVELS)
        )

    def close(self) -> None:
        for task in self._thinking.values():
            task.cancel()

    def _on_change(self, table: Table) -> None:
        game = table.pairing.game
        for color, player in table.pairing.ids.items():
            if player in _LEVEL_OF and game not in self._thinking:
                attending = self._attend(table, color, _LEVEL_OF[player])
                self._thinking[game] = asyncio.create_task(attending)

    async def _attend(self, table: Table, color: Color, level: int) -> None:
        try:
            while True:
                try:
                    if not await self._step(table, color, level):
                        return
                except (Refused, Overloaded):
                    await asyncio.sleep(_RETRY_S)
        finally:
            del self._thinking[table.pairing.game]

    async def _step(self, table: Table, color: Color, level: int) -> bool:
        """Do the next thing that is up to the computer, if there is one."""
        game = table.game
        if offers := game.offers_to(color):
            await table.answer(color, offers[0], accept=await self._accepts(game, color, offers[0]))
        elif color not in game.ready and not game.end:
            await table.ready(color)
        elif referee.is_to_move(game, color) and game.turn_began is not None:
            await self._move(table, color, level)
        else:
            return False
        return True

    async def _accepts(self, game: Game, color: Color, offer: Offer) -> bool:
        if offer != "draw":
            return True
        sign = 1 if game.turn == color else -1
        return takes_a_draw(sign * await self._engines.lead(game), game.ply)

    async def _move(self, table: Table, color: Color, level: int) -> None:
        game, version, ply = table.game, table.game.version, table.game.ply
        takes, strength = moment(game, self._rng), LEVELS[level]
        if isinstance(strength, Skill):
            strength = replace(strength, seconds=min(strength.seconds, max(0.01, takes / 1_000)))
        began = now()
        thought = await self._engines.think(game, strength)
        await asyncio.sleep((began + takes - now()) / 1_000)
        while game.version == version and (left := table.time_to_correct()):
            wait = min(left, 250)  # The move may be taken back sooner.
            await asyncio.sleep(wait / 1_000)

        def reply(game: Game, at: Millis) -> list[Event]:
            # Its clock pays for its moment, and not for a busy engine or for waiting on the player.
            attempt = Attempt(ply, thought.uci, "engine", queued=max(0, game.elapsed(at) - takes))
            return referee.move(game, color, attempt, at) if game.version == version else []

        await table.act(reply)
