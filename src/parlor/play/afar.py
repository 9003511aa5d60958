"""Following games that other nodes hold. Their owner says when one has changed, and the database says how."""

import asyncio
from collections.abc import Callable

from parlor.infra.chores import Chores
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database, StorageError
from parlor.infra.time import now
from parlor.play import store
from parlor.play.showing import Showing
from parlor.play.store import Pairing
from parlor.rules.game import Game

_RETRY_S = 1


def announce(cluster: Cluster, table: Showing) -> None:
    """The one thing that is not stored: how long the turn has lasted, if the clocks run."""
    began = table.game.turn_began
    cluster.publish(f"game.{table.pairing.game}", "" if began is None else str(now() - began))


class Copy(Showing):
    def __init__(self, pairing: Pairing, game: Game, hurry: Callable[[str], None]) -> None:
        super().__init__(pairing, game)
        self._hurry, self._turn_began = hurry, game.turn_began
        self.stale = asyncio.Event()

    def hurry(self) -> None:
        self._hurry(self.pairing.game)

    async def follow(
        self, database: Database, cluster: Cluster, on_change: Callable[[Showing], None]
    ) -> None:
        async with cluster.subscribed(f"game.{self.pairing.game}", self._on_news):
            self.stale.set()
            while not self.game.end and await self.stale.wait():
                self.stale.clear()
                try:
                    await self._catch_up(database)
                except StorageError:
                    asyncio.get_running_loop().call_later(_RETRY_S, self.stale.set)
                self.game.turn_began = None if self.game.end else self._turn_began
                on_change(self)

    def _on_news(self, elapsed: str) -> None:
        self._turn_began = now() - int(elapsed) if elapsed else None
        self.stale.set()


class Afar:
    def __init__(
        self,
        database: Database,
        cluster: Cluster,
        hurry: Callable[[str], None],
        on_change: Callable[[Showing], None],
    ) -> None:
        self._database, self._cluster, self._hurry, self._on_change = (
            database,
            cluster,
            hurry,
            on_change,
        )
        self.copies: dict[str, Copy] = {}
        self._following: dict[str, Chores] = {}
        cluster.on_change.append(self._look_again)

    async def copy(self, game: str) -> Copy | None:
        found = None if game in self.copies else await store.load(self._database, game)
        if found and game not in self.copies:
            copy = self.copies[game] = Copy(*found, self._hurry)
            self._following[game] = Chores()
            self._following[game].start(self._follow(copy))
        return self.copies.get(game)

    def forget(self, game: str) -> None:
        if self.copies.pop(game, None):
            self._following.pop(game).cancel()

    async def _follow(self, copy: Copy) -> None:
        await copy.follow(self._database, self._cluster, self._on_change)
        del self.copies[copy.pairing.game], self._following[copy.pairing.game]

    def _look_again(self) -> None:
        """An owner may have died between storing a game's end and telling of it."""
        for copy in self.copies.values():
            copy.stale.set()
