"""The only place where features are wired together."""

import asyncio
import gc
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.sessions import SessionMiddleware

from parlor import __version__
from parlor.accounts import admin, clerk, entrance, own_account, roster, steam, tickets
from parlor.accounts.door import Door
from parlor.accounts.passwords import Guesses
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
from parlor.gamchess.api import Gamchess
from parlor.hearing import concierge, practice
from parlor.hearing.ear import Ears
from parlor.hearing.service import LocalRecogniser
from parlor.infra import data_folder, pages
from parlor.infra.bus import Bus
from parlor.infra.database import FILE, Database
from parlor.infra.errors import explain_errors
from parlor.infra.guard import Guard
from parlor.infra.identity import Identify
from parlor.infra.limits import GAMCHESS_PATH
from parlor.infra.settings import Settings
from parlor.infra.sockets import Sockets
from parlor.infra.time import DAY
from parlor.infra.workers import Workers
from parlor.language import help
from parlor.lichess import games as lichess_games
from parlor.lichess import tv
from parlor.lichess.links import Links
from parlor.lichess.upstream import Upstream
from parlor.lobby import adverts, blocks, invites
from parlor.lobby.lobby import Lobby
from parlor.lobby.pools import Pools
from parlor.play import routes as play
from parlor.play.hall import Hall
from parlor.protocol.help import Help
from parlor.protocol.voice import Recogniser
from parlor.room import routes as room
from parlor.room.rooms import Rooms
from parlor.rules.terms import Color, Terms
from parlor.speaking.voice import BuiltInVoice
from parlor.standings import routes as standings
from parlor.watch.routes import Galleries

_COOKIE_LIFETIME_S = 400 * 24 * 60 * 60


def create_app(settings: Settings) -> tuple[FastAPI, Hall]:
    """The caller must hold the data folder, and close the hall before it closes any socket."""
    database, bus = Database(settings.data / FILE), Bus()
    sockets, shelf = Sockets(database), Shelf(database)

    def grace(terms: Terms, color: Color) -> int:
        if color in terms.polling:
            return int(1_000 * settings.polling_grace_s)
        if terms.origin == "real_board":
            return DAY
        return int(1_000 * (settings.pool_grace_s if terms.origin == "pool" else settings.grace_s))

    thinkers = Workers(settings.engine_workers, max_waiting=1_000, niceness=19)
    engines = Engines(thinkers, find_stockfish(settings.stockfish))
    hall = Hall(database, bus, grace, engines.advise)
    lobby = Lobby(bus, hall)
    computer, recogniser = Computer(database, hall, engines), LocalRecogniser(settings, bus)
    voice, guesses = BuiltInVoice(settings), Guesses()
    director, rooms = Director(database, bus, hall), Rooms(database, bus, hall)
    # Deepgram is sent a player's own turn in a game, and nothing else.
    ears_at_the_board = Ears(recogniser, settings, bus)
    ears = Ears(recogniser, settings.model_copy(update={"deepgram_key": None}), bus)

    def on_merged(guest: str, member: str, name: str) -> None:
        lobby.engage(guest)
        director.rename(guest, member, name)

    def on_deleted(player: str) -> None:
        director.rename(player, player, roster.DELETED_NAME)
        rooms.shut_those_of(player)
        lobby.engage(player)
        if gamchess:
            gamchess.identity.forget_everybody()

    door = Door(database, hall, on_merged)
    upstream = Upstream(str(settings.lichess_url))
    links, stations = (
        Links(database, upstream),
        {key: tv.Station(key, upstream) for key in tv.CHANNELS},
    )
    gamchess = (
        Gamchess(settings, database, hall, lobby, door, links, stations)
        if settings.gamchess
        else None
    )
    pools = Pools(database, bus, lobby, settings.extra_pools)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        if not await roster.has_admin(database):
            link = await tickets.issue(
                database, settings.public_origin or settings.local_origin, "admin"
            )
            print(f"To become the club's admin, open this one-time link:\n{link}", flush=True)
        forever = (
            recogniser.start(),
            pools.keep_pairing(),
            director.keep_pairing(),
            sockets.keep_checking(),
            *([gamchess.relays.keep_checking()] if gamchess else []),
            keep_forgetting(database, settings.keep_games_days),
        )
        chores = [asyncio.create_task(chore) for chore in forever]
        await computer.start()
        await director.resume()
        await hall.resume()
        # Collections that walk everything loaded at start-up are what make the slowest moves slow.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        yield
        for chore in chores:
            chore.cancel()
        for part in (hall, computer, recogniser, voice, thinkers):
            part.close()
        await database.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.public_origin = settings.public_origin

    if gamchess:
        app.mount(GAMCHESS_PATH, gamchess.api)
        app.include_router(gamchess.pages)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": __version__}

    @app.get("/api/recogniser")
    async def recogniser_status() -> Recogniser:
        return recogniser.status

    @app.get("/api/help")
    def what_can_i_say() -> Help:
        return Help(topics=help.topics())

    for router in (
        entrance.routes(database, door, guesses, sockets, settings),
        own_account.routes(database, hall, shelf, guesses, sockets, on_deleted),
        admin.routes(database, sockets),
        invites.routes(database, lobby),
        adverts.routes(database, lobby),
        blocks.routes(database, bus, lobby),
        pools.routes(sockets),
        standings.routes(database),
        room.routes(database, rooms, sockets),
        bots.routes(database, hall, engines),
        Galleries(database, hall, bus).routes(sockets),
        arena.routes(database, director, sockets),
        play.routes(hall, bus, sockets, ears_at_the_board),
        practice.routes(sockets, ears),
        concierge.routes(sockets, ears),
        voice.routes(),
        drills.routes(database, sockets, ears, thinkers, beginner.continuation),
        links.routes(hall),
        lichess_games.routes(database, hall),
        tv.routes(stations, sockets),
        archive.routes(database, shelf, hall),
        pages.routes(settings.data),
    ):
        app.include_router(router)
    if settings.steam or gamchess:
        give_cookie = gamchess.identity.give_cookie if gamchess else None
        app.include_router(steam.routes(database, door, str(settings.steam_url), give_cookie))
    if settings.clerk_origin:
        app.include_router(clerk.routes(door, settings.clerk_origin))
    app.mount("/assets", GZipMiddleware(pages.Assets(), compresslevel=5))
    explain_errors(app)

    secret = data_folder.secret(settings.data)
    # Browsers share cookies between ports, so two clubs on one machine need two names.
    cookie = f"parlor-{hashlib.sha256(secret.encode()).hexdigest()[:8]}"
    app.add_middleware(Identify, database)
    app.add_middleware(SessionMiddleware, secret, cookie, _COOKIE_LIFETIME_S)
    app.add_middleware(Guard, settings.public_origin, upstream.url)
    return app, hall
