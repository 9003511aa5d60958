"""All the tables. However a game was arranged, it is opened here and played in the same way."""

import asyncio
import random
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Literal
from weakref import WeakValueDictionary

from parlor.infra.bus import Bus
from parlor.infra.chores import Chores, every
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database, Statement, Unavailable
from parlor.play import afar, store
from parlor.play.showing import Showing
from parlor.play.table import Advisor, House, Table, new_id
from parlor.rules.events import Ended
from parlor.rules.referee import Refused
from parlor.rules.terms import COLORS, Color, Millis, Terms

_ADOPT_EVERY_S = 20


class Hall:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        cluster: Cluster,
        grace: Callable[[Terms, Color], Millis],
        advisor: Advisor,
    ) -> None:
        self._database, self._cluster = database, cluster
        self._house = House(
            database, bus, grace, self._changed, self.table, advisor, cluster.all_answer
        )
        self.tables: dict[str, Table] = {}
        """Those that this node holds."""
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._watchers: list[Callable[[Table], None]] = []
        self._onlookers: list[tuple[Callable[[str], bool], Callable[[Showing], None]]] = []
        self._chores, self._closed = Chores(), False
        self._set_up, hurry = cluster.share(self._set_up_here), cluster.share(self._hurry_here)
        self._afar = afar.Afar(database, cluster, hurry.tell_others, self._show)
        self._opening, self._busy = cluster.share(self._on_opening), cluster.share(self._busy_here)
        self._ending, self._rereading = (
            cluster.share(self._end_here),
            cluster.share(self._reread_here),
        )
        cluster.keep("game", self.tables.__contains__)
        cluster.on_change.append(lambda: self._chores.start(self._adopt()))

    def watch(self, watcher: Callable[[Table], None]) -> None:
        """Have ``watcher`` called when a game opens on this node, and whenever anything changes in it."""
        self._watchers.append(watcher)

    def look_on(
        self, is_of_interest: Callable[[str], bool], onlooker: Callable[[Showing], None]
    ) -> None:
        """Like `watch`, and also for the watchable games that players of interest begin on other nodes."""
        self.watch(onlooker)
        self._onlookers.append((is_of_interest, onlooker))

    async def open(
        self,
        player: str,
        opponent: str,
        color: Color | Literal["random"],
        terms: Terms,
        game: str | None = None,
        *first: Statement,
        anywhere: bool = False,
    ) -> str:
        """Start a game, with ``player`` as ``color``. Raises `Conflict` if the id ``game`` is taken.

        ``first`` is stored with it, or not at all.
        """
        game = game or new_id()
        is_white = (random.choice(COLORS) if color == "random" else color) == "white"
        white, black = (player, opponent) if is_white else (opponent, player)
        await self._database.write(*first, store.opening(game, white, black, terms))
        await (self._set_up.where_due(game, game) if anywhere else self._set_up_here(game))
        return game

    async def come_to(self, game: str) -> None:
        await self._cluster.come_to(f"game.{game}")

    async def table(self, game: str) -> Table | None:
        """Unless another node holds it. Sit down before the next ``await``, or a finished one may be cleared."""
        if game not in self.tables:
            async with (
                self._cluster.holding(f"game.{game}") as ours,
                self._loading.setdefault(game, asyncio.Lock()),
            ):
                found = (
                    await store.load(self._database, game)
                    if ours and game not in self.tables
                    else None
                )
                if found and not self._closed:
                    table = self.tables[game] = Table(*found, self._house)
                    self._afar.forget(game)
                    if not table.game.end:
                        self._changed(table)
        if self._closed:
            raise Unavailable("This node is giving up its games.")
        return self.tables.get(game)

    async def showing(self, game: str) -> Showing | None:
        return await self.table(game) or await self._afar.copy(game)

    async def busy(self, players: Collection[str]) -> set[str]:
        """Those at a game that is being played, or paired for one. One left open somewhere does not count."""
        return set[str]().union(*await self._busy.everywhere(set(players)))

    async def withdraw(self, player: str, *, only_from_lichess: bool = False) -> None:
        """End the games of a player who is leaving the club, or whose lichess games will be heard of no more."""
        if games := await store.live_games_of(self._database, player):
            await self._ending.everywhere(player, list(games), only_from_lichess)

    async def read_again(self, player: str) -> None:
        """Call this when what is stored of a player's name or games has changed."""
        await self._rereading.everywhere(player)

    async def keep_adopting(self) -> None:
        await every(_ADOPT_EVERY_S, self._adopt)

    def show_clocks(self) -> None:
        for table in self.tables.values():
            if table.game.clock_runs:
                table.show()

    def close(self) -> None:
        self._closed = True
        self._chores.cancel()
        for game in list(self._afar.copies):
            self._afar.forget(game)
        for table in self.tables.values():
            table.close()

    async def _adopt(self) -> None:
        """Unfinished games that nobody holds, as after a restart or the loss of a node."""
        for table in list(self.tables.values()):
            self._clear_if_done(table)
        for game in await store.games_without_an_owner(self._database):
            if game not in self.tables and self._cluster.is_due_here(game):
                await self.table(game)

    async def _set_up_here(self, game: str) -> None:
        await self.table(game)

    async def _hurry_here(self, game: str) -> None:
        if table := self.tables.get(game):
            table.hurry()
            afar.announce(self._cluster, table)

    async def _busy_here(self, players: set[str]) -> set[str]:
        return {
            player
            for table in self.tables.values()
            for color, player in table.pairing.ids.items()
            if player in players and not table.game.end
            if table.game.terms.origin in ("arena", "pool")
            or (table.game.started and not table.presence.is_away(color))
        }

    async def _end_here(self, player: str, games: list[str], only_from_lichess: bool) -> None:
        for game in games:
            table = await self.table(game)
            with suppress(Refused):
                if table and table.game.terms.lichess:
                    await table.act(lambda copy, _: [] if copy.end else [Ended(None, "unfinished")])
                elif table and not only_from_lichess and (color := table.pairing.color_of(player)):
                    await table.give_up(color)

    async def _reread_here(self, player: str) -> None:
        for one in (*self.tables.values(), *self._afar.copies.values()):
            if player in one.pairing.ids.values():
                named = one.pairing.players
                await one.read_players_again(self._database)
                if isinstance(one, Table) and one.pairing.players != named:
                    one.show_all()

    async def _on_opening(self, game: str, players: list[str]) -> None:
        if any(
            is_of_interest(player) for is_of_interest, _ in self._onlookers for player in players
        ):
            await self._afar.copy(game)

    def _show(self, copy: Showing) -> None:
        for _, onlooker in self._onlookers:
            onlooker(copy)

    def _changed(self, table: Table) -> None:
        for watcher in self._watchers:
            watcher(table)
        game = table.game
        if game.terms.watchable and not self._cluster.is_alone:
            afar.announce(self._cluster, table)
            if game.ply == 0 and not game.end:
                self._opening.tell_others(table.pairing.game, list(table.pairing.ids.values()))
        self._clear_if_done(table)

    def _clear_if_done(self, table: Table) -> None:
        if (
            table.game.end
            and not table.presence.anyone
            and self.tables.get(table.pairing.game) is table
        ):
            del self.tables[table.pairing.game]
