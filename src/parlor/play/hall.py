"""All the tables. However a game was arranged, it is opened here and played in the same way."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from parlor.infra.bus import Bus
from parlor.infra.database import Database, Statement
from parlor.play import store
from parlor.play.table import Advisor, House, Table, new_id
from parlor.rules.referee import Refused
from parlor.rules.terms import COLORS, Color, Millis, Terms


class Hall:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        grace: Callable[[Terms, Color], Millis],
        advisor: Advisor,
    ) -> None:
        self._database = database
        self._house = House(database, bus, grace, self._changed, self.table, advisor)
        self._tables: dict[str, Table] = {}
        self._loading = asyncio.Lock()
        self._watchers: list[Callable[[Table], None]] = []

    def watch(self, watcher: Callable[[Table], None]) -> None:
        """Have ``watcher`` called when a game opens, and whenever anything changes in it."""
        self._watchers.append(watcher)

    async def open(
        self,
        player: str,
        opponent: str,
        color: Color | Literal["random"],
        terms: Terms,
        game: str | None = None,
        *first: Statement,
    ) -> str:
        """Start a game, with ``player`` as ``color``. Raises `Conflict` if the id ``game`` is taken.

        ``first`` is stored with it, or not at all.
        """
        game = game or new_id()
        is_white = (random.choice(COLORS) if color == "random" else color) == "white"
        white, black = (player, opponent) if is_white else (opponent, player)
        await self._database.write(*first, store.opening(game, white, black, terms))
        await self.table(game)
        return game

    async def table(self, game: str) -> Table | None:
        """Sit down before the next ``await``: a finished game's table is cleared when it empties."""
        if game not in self._tables:
            async with self._loading:
                if game not in self._tables and (found := await store.load(self._database, game)):
                    table = self._tables[game] = Table(*found, self._house)
                    if not table.game.end:
                        self._changed(table)
        return self._tables.get(game)

    def tables_of(self, player: str) -> list[tuple[Table, Color]]:
        return [
            (table, color)
            for table in self._tables.values()
            if (color := table.pairing.color_of(player))
        ]

    def busy_players(self) -> set[str]:
        """Those at a game that is being played, or paired for one. One left open somewhere does not count."""
        return {
            player
            for table in self._tables.values()
            if not table.game.end
            for color, player in table.pairing.ids.items()
            if table.game.terms.origin in ("arena", "pool")
            or (table.game.started and not table.presence.is_away(color))
        }

    async def withdraw(self, player: str) -> None:
        """End every game of a player who is leaving the club."""
        for table, color in self.tables_of(player):
            with suppress(Refused):
                await table.give_up(color)

    def clear_if_done(self, table: Table) -> None:
        if (
            table.game.end
            and not table.presence.anyone
            and self._tables.get(table.pairing.game) is table
        ):
            del self._tables[table.pairing.game]

    async def resume(self) -> None:
        for game in await store.live_games(self._database):
            await self.table(game)

    def close(self) -> None:
        for table in self._tables.values():
            table.close()

    def _changed(self, table: Table) -> None:
        for watcher in self._watchers:
            watcher(table)
        self.clear_if_done(table)
