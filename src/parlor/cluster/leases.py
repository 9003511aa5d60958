"""Which node holds each thing. A lease lasts as long as its node's row, so one beat renews them all."""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from parlor.infra.database import Database


class Leases:
    def __init__(self, database: Database, node: str) -> None:
        self._database, self._node = database, node
        self._held: set[str] = set()
        self._users: Counter[str] = Counter()
        self.needs: list[tuple[str, Callable[[str], bool]]] = []

    @asynccontextmanager
    async def holder(self, thing: str) -> AsyncIterator[str]:
        """If that is this node, it stays so meanwhile."""
        self._users[thing] += 1
        try:
            yield self._node if thing in self._held else await self._claim(thing)
        finally:
            self._users[thing] -= 1
            if not self._users[thing]:
                del self._users[thing]

    async def release_unneeded(self) -> None:
        unneeded = [
            thing for thing in self._held if not (thing in self._users or self._is_needed(thing))
        ]
        self._held.difference_update(unneeded)
        releasing = "DELETE FROM leases WHERE thing = ? AND node = ?"
        if unneeded:
            await self._database.write(*((releasing, (thing, self._node)) for thing in unneeded))

    def _is_needed(self, thing: str) -> bool:
        kind, _, name = thing.partition(".")
        return any(is_needed(name) for of_kind, is_needed in self.needs if of_kind == kind)

    async def _claim(self, thing: str) -> str:
        query = "SELECT node FROM leases WHERE thing = ?"
        rows = await self._database.read(query, thing)
        # A row that names this node may be about to be released. The write waits its turn after that.
        claiming = not rows or rows[0][0] == self._node
        while claiming:
            await self._database.write(
                ("INSERT INTO leases VALUES (?, ?) ON CONFLICT DO NOTHING", (thing, self._node))
            )
            claiming = not (rows := await self._database.read(query, thing))
        if rows[0][0] == self._node:
            self._held.add(thing)
        return str(rows[0][0])
