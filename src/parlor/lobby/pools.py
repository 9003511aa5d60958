"""The pools, and the lobby's socket that players wait on."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection
from contextlib import AsyncExitStack
from functools import partial

from fastapi import APIRouter, WebSocket
from pydantic import TypeAdapter

from parlor.infra.bus import Bus
from parlor.infra.chores import every
from parlor.infra.connection import Connection
from parlor.infra.database import Database, StorageError
from parlor.infra.identity import Visitor, visitor
from parlor.infra.members import avoiding
from parlor.infra.settings import pool_named
from parlor.infra.sockets import Sockets
from parlor.infra.time import now
from parlor.lobby.lobby import Lobby, Search
from parlor.lobby.pairing import Waiter, pair
from parlor.play import ratings
from parlor.protocol.lobby import Crowd, GameChoice, LobbyRequest, Pool, Seek, Seeking
from parlor.protocol.message import Refusal
from parlor.rules.terms import Millis

OFFER_OTHER_CLOCKS: Millis = 30_000
OFFER_THE_COMPUTER: Millis = 60_000
_STANDARD = ("easy 5+0", "easy 10+0", "blindfold 5+0", "blindfold 10+0")
_PAIR_EVERY_S = 1
_CROWD_MS_A_PLAYER = 1
_CROWD = "lobby.crowd"
_REQUESTS: TypeAdapter[LobbyRequest] = TypeAdapter(LobbyRequest)

log = logging.getLogger(__name__)


class Pools:
    def __init__(self, database: Database, bus: Bus, lobby: Lobby, extra: list[Pool]) -> None:
        self._database, self._bus, self._lobby = database, bus, lobby
        self._pools = {pool.name: pool for pool in (*map(pool_named, _STANDARD), *extra)}
        self._crowd, self._crowd_due = self._count(), 0

    def routes(self, sockets: Sockets) -> APIRouter:
        router = APIRouter()

        @router.websocket("/ws/lobby")
        async def lobby(socket: WebSocket) -> None:
            await self._lobby.come_to()
            sockets.serve(socket, partial(self._serve, visitor(socket)))

        return router

    async def keep_pairing(self) -> None:
        await every(_PAIR_EVERY_S, lambda: self.tick(now()))

    async def tick(self, moment: Millis) -> None:
        searches = self._lobby.searches
        pairs = pair((search.waiter for search in searches.values()), moment)
        matches = [
            (searches[one.player], searches[two.player], self._pools[pool])
            for one, two, pool in pairs
        ]
        self._lobby.engage(*(waiter.player for *waiters, _ in pairs for waiter in waiters))
        for search in searches.values():
            waited = moment - search.waiter.since
            offers = (waited >= OFFER_OTHER_CLOCKS) + (waited >= OFFER_THE_COMPUTER)
            if offers != search.offers_made:
                search.offers_made = offers
                self._report(search, moment)
        self._lobby.drop_deserted_adverts()
        self._show_crowd()
        await asyncio.gather(*(self._start(*match) for match in matches))

    async def seek(
        self, player: Visitor, asked: Seek, connection: Connection, avoids: Collection[str] = ()
    ) -> None:
        names = list(dict.fromkeys(asked.pools))
        modes = {self._pools[name].mode for name in names if name in self._pools}
        if not names:
            return self._lobby.stop_searching(player.id)
        if len(modes) > 1 or not self._pools.keys() >= set(names):
            return connection.send(
                Refusal(reason="Choose pools that this club has, all of one mode.")
            )
        rating, _ = await ratings.current(self._database, player.id, modes.pop())
        if await self._lobby.in_a_pool_game(player.id):
            connection.send(Seeking(pools=[]))
            return connection.send(Refusal(reason="Finish the pool game that you are in first."))
        earlier = self._lobby.searches.get(player.id)
        if earlier and earlier.connection is not connection:
            self._lobby.stop_searching(player.id)
        # Adding a time control keeps one's place in the queue.
        since = (
            earlier.waiter.since if earlier and set(earlier.waiter.pools) & set(names) else now()
        )
        search = Search(
            Waiter(player.id, rating.value, since, tuple(names), avoids),
            player.member,
            connection,
            asked.watchable,
        )
        search.offers_made = earlier.offers_made if earlier and since == earlier.waiter.since else 0
        self._lobby.searches[player.id] = search
        self._report(search, now())

    async def _serve(self, player: Visitor | None, connection: Connection) -> None:
        async with AsyncExitStack() as stack:
            avoids: Collection[str] = ()
            if player and player.member:
                avoids = await stack.enter_async_context(
                    avoiding(self._database, self._bus, player.id)
                )
            if player:
                stack.enter_context(self._lobby.present(player.id, connection))
            stack.enter_context(self._bus.subscribed(_CROWD, connection.send))
            connection.send(self._crowd)
            async for request in connection.requests(_REQUESTS):
                if player and isinstance(request, Seek):
                    await self.seek(player, request, connection, avoids)
                else:
                    connection.send(Refusal(reason="Choose a name or sign in, and then a pool."))

    async def _start(self, one: Search, two: Search, pool: Pool) -> None:
        choice = GameChoice(
            mode=pool.mode,
            clock=pool.clock,
            rated=one.member and two.member,
            watchable=one.watchable and two.watchable,
        )
        try:
            await self._lobby.start(
                one.waiter.player, two.waiter.player, "random", choice.terms("pool")
            )
        except StorageError as error:
            log.error("A pool game could not be stored: %s", error)
            for search in (one, two):
                search.connection.send(Refusal(reason="Your game could not be saved. Try again."))

    def _report(self, search: Search, moment: Millis) -> None:
        pools = search.waiter.pools
        mode = self._pools[pools[0]].mode
        others = [
            name for name, pool in self._pools.items() if pool.mode == mode and name not in pools
        ]
        search.connection.send(
            Seeking(
                pools=list(pools),
                waited_ms=moment - search.waiter.since,
                also_offered=others if search.offers_made else [],
                computer_offered=search.offers_made > 1,
            )
        )

    def _count(self) -> Crowd:
        lobby = self._lobby
        waiting = Counter(
            pool for search in lobby.searches.values() for pool in search.waiter.pools
        )
        pools = [
            pool.model_copy(update={"waiting": waiting[name]}) for name, pool in self._pools.items()
        ]
        return Crowd(online=lobby.online, pools=pools, adverts_version=lobby.adverts_version)

    def _show_crowd(self) -> None:
        """It goes to every open page, so the more there are, the less often."""
        if now() >= self._crowd_due and (crowd := self._count()) != self._crowd:
            self._crowd, self._crowd_due = crowd, now() + crowd.online * _CROWD_MS_A_PLAYER
            self._bus.publish(_CROWD, crowd.model_dump_json())
