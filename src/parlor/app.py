"""The only place where features are wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import APIRouter, FastAPI

from parlor import __version__
from parlor.accounts import admin, entrance, own_account, roster, tickets
from parlor.accounts.door import Door
from parlor.archive import routes as archive
from parlor.archive.retention import keep_forgetting
from parlor.archive.shelf import Shelf
from parlor.arena import routes as arena
from parlor.arena.director import Director
from parlor.bots import beginner
from parlor.bots import routes as bots
from parlor.bots.computer import Computer
from parlor.bots.engines import Engines, find_stockfish
from parlor.drills import routes as drills
from parlor.hearing import concierge, practice
from parlor.hearing.ear import Ears
from parlor.hearing.service import Hearing
from parlor.infra import health, metrics, pages
from parlor.infra.bus import Bus
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database
from parlor.infra.errors import explain_errors
from parlor.infra.guard import Guard
from parlor.infra.identity import Cookies, Identify
from parlor.infra.journal import Journal
from parlor.infra.limits import GAMCHESS_PATH
from parlor.infra.origin import last_address, settling_at
from parlor.infra.settings import Settings
from parlor.infra.sockets import Sockets, Switchboard
from parlor.infra.time import DAY
from parlor.infra.workers import Workers
from parlor.lichess import games as lichess_games
from parlor.lichess.links import Links
from parlor.lichess.tv import Stations
from parlor.lichess.upstream import Upstream
from parlor.lobby import adverts, blocks, invites
from parlor.lobby.lobby import Lobby
from parlor.lobby.pools import Pools
from parlor.play import routes as play
from parlor.play.hall import Hall
from parlor.room import routes as room
from parlor.room.rooms import Rooms
from parlor.rules.terms import Color, Millis, Terms
from parlor.speaking.voice import BuiltInVoice
from parlor.standings import routes as standings
from parlor.watch.routes import Galleries


class Staff:
    """The other processes that work for a server. They hold no game, and so outlast any `Club`."""

    def __init__(self, settings: Settings) -> None:
        self.bus, workforce = Bus(), None
        if settings.nats_url:
            from parlor.hearing.remote import Workforce

            workforce = Workforce(settings.nats_url)
        self.hearing, self.voice = Hearing(settings, self.bus, workforce), BuiltInVoice(settings)
        self.thinkers = Workers(settings.engine_workers, max_waiting=1_000, niceness=19)
        self.engines = Engines(self.thinkers, find_stockfish(settings.stockfish))

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[None]:
        starting = asyncio.create_task(self.hearing.start())
        try:
            yield
        finally:
            starting.cancel()
            self.voice.close()
            self.thinkers.close()
            await self.hearing.close()


def _grace(settings: Settings, terms: Terms, color: Color) -> Millis:
    if color in terms.polling:
        return int(1_000 * settings.polling_grace_s)
    if terms.origin == "real_board":
        return DAY
    return int(1_000 * (settings.pool_grace_s if terms.origin == "pool" else settings.grace_s))


class Club:
    def __init__(
        self, settings: Settings, staff: Staff, database: Database, cluster: Cluster
    ) -> None:
        self._settings, self._staff, self._database, self._cluster = (
            settings,
            staff,
            database,
            cluster,
        )
        bus, upstream = (
            staff.bus,
            Upstream(str(settings.lichess_url), settings.public_origin, cluster),
        )
        hall = self.hall = Hall(
            database, bus, cluster, partial(_grace, settings), staff.engines.advise
        )
        self.sockets, self._lobby = Sockets(database, cluster), Lobby(database, bus, cluster, hall)
        self._computer = Computer(database, hall, staff.engines)
        self._director, self._rooms = (
            Director(database, bus, cluster, hall),
            Rooms(database, bus, cluster, hall),
        )
        self._pools = Pools(database, bus, self._lobby, settings.extra_pools)
        self._links, self._stations = Links(database, upstream, hall), Stations(upstream, cluster)
        self._door = Door(database, hall, cluster.share(self._on_merged).everywhere)
        self._gamchess = None
        if settings.gamchess:
            from parlor.gamchess.api import Gamchess

            self._gamchess = Gamchess(
                settings, database, hall, self._lobby, self._door, self._links, self._stations
            )
        self._is_open = False

        app = self.app = FastAPI(title="Parlor", version=__version__, openapi_url=None)
        app.state.public_origin = settings.public_origin
        if self._gamchess:
            app.mount(GAMCHESS_PATH, self._gamchess.api)
        for router in (*self._routers(), *self._outside_routers()):
            app.include_router(router)
        app.mount("/assets", pages.assets())
        explain_errors(app)
        app.add_middleware(Identify, database)
        app.add_middleware(Cookies, database.secret)
        app.add_middleware(Guard, settings.public_origin, upstream.url)
        app.add_middleware(Journal)
        app.add_middleware(Switchboard)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Leave this before closing any socket, so that no player is taken to have left a game."""
        await self._computer.start()
        forever = (
            self.hall.keep_adopting(),
            self._pools.keep_pairing(),
            self._director.keep_pairing(),
            self.sockets.keep_checking(),
            *([self._gamchess.relays.keep_checking()] if self._gamchess else []),
            keep_forgetting(self._database, self._cluster, self._settings.keep_games_days),
        )
        chores = [asyncio.create_task(chore) for chore in forever]
        metrics.GAMES.set_function(lambda: len(self.hall.tables))
        metrics.SOCKETS.set_function(self.sockets.__len__)
        self._is_open = True
        try:
            yield
        finally:
            self._is_open = False
            for chore in chores:
                chore.cancel()
            for part in (self.hall, self._computer, self._stations):
                part.close()

    async def greet_the_host(self) -> None:
        before, here = await last_address(self._database), self._settings.origin
        await self._database.write(settling_at(here))
        if before and before != here and self._settings.public_origin:
            print(
                f"The club was last at {before}. A browser is signed in at one address only, so "
                "members must sign in again, and guests have their games only there.",
                flush=True,
            )
        if not await roster.has_admin(self._database):
            # Each node prints one, and the host may read any node's.
            replacing = self._cluster.is_alone
            link = await tickets.issue(self._database, here, "admin", replacing=replacing)
            print(f"To become the club's admin, open this one-time link:\n{link}", flush=True)

    def _routers(self) -> list[APIRouter]:
        settings, staff, database, cluster = (
            self._settings,
            self._staff,
            self._database,
            self._cluster,
        )
        hall, lobby, sockets, bus, shelf = (
            self.hall,
            self._lobby,
            self.sockets,
            staff.bus,
            Shelf(database),
        )
        # Deepgram is sent a player's own turn in a game, and nothing else.
        ears_at_the_board = Ears(staff.hearing, settings, bus)
        ears = Ears(staff.hearing, settings.model_copy(update={"deepgram_key": None}), bus)
        return [
            health.routes(
                database,
                self._bus_state,
                lambda: staff.hearing.status.status,
                settings.metrics_token,
            ),
            play.routes(hall, bus, sockets, ears_at_the_board),
            entrance.routes(database, self._door, sockets, settings),
            own_account.routes(
                database, hall, shelf, sockets, cluster.share(self._on_deleted).everywhere
            ),
            admin.routes(database, sockets),
            invites.routes(database, lobby),
            adverts.routes(database, lobby),
            blocks.routes(database, bus, cluster, lobby),
            self._pools.routes(sockets),
            standings.routes(database),
            room.routes(database, self._rooms, sockets),
            bots.routes(database, hall, staff.engines),
            Galleries(database, hall, bus, cluster).routes(sockets),
            arena.routes(database, self._director, sockets),
            practice.routes(sockets, ears),
            concierge.routes(sockets, ears, staff.hearing),
            staff.voice.routes(),
            drills.routes(database, sockets, ears, staff.thinkers, beginner.continuation),
            self._links.routes(),
            lichess_games.routes(database, hall),
            self._stations.routes(sockets),
            archive.routes(database, shelf, hall),
            pages.routes(settings.data),
        ]

    def _outside_routers(self) -> list[APIRouter]:
        """Each is loaded only by a club that uses it."""
        settings, gamchess = self._settings, self._gamchess
        routers = [gamchess.pages] if gamchess else []
        if settings.steam or gamchess:
            from parlor.accounts import steam

            give_cookie = gamchess.identity.give_cookie if gamchess else None
            routers.append(
                steam.routes(self._database, self._door, str(settings.steam_url), give_cookie)
            )
        if settings.clerk_origin:
            from parlor.accounts import clerk

            routers.append(clerk.routes(self._door, settings.clerk_origin))
        return routers

    def _bus_state(self) -> health.BusState:
        return "unused" if self._cluster.is_alone else "ok" if self._is_open else "down"

    async def _on_merged(self, guest: str, member: str, name: str) -> None:
        self._lobby.engage(guest)
        self._director.rename(guest, member, name)

    async def _on_deleted(self, player: str) -> None:
        await self._on_merged(player, player, roster.DELETED_NAME)
        self._rooms.shut_those_of(player)
        if self._gamchess:
            self._gamchess.identity.forget_everybody()
