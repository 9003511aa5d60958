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
from parlor.accounts import guests
from parlor.archive import games
from parlor.bots.computer import Computer
from parlor.hearing import practice
from parlor.hearing.ear import Ears
from parlor.hearing.service import LocalRecogniser
from parlor.infra import data_folder, pages
from parlor.infra.bus import Bus
from parlor.infra.connection import Sockets
from parlor.infra.database import Database
from parlor.infra.errors import explain_errors
from parlor.infra.guard import Guard
from parlor.infra.settings import Settings
from parlor.language import help
from parlor.lobby import invites
from parlor.play import routes as play
from parlor.play.hall import Hall
from parlor.protocol.club import Help
from parlor.protocol.voice import Recogniser

_COOKIE_LIFETIME_S = 400 * 24 * 60 * 60


def create_app(settings: Settings) -> tuple[FastAPI, Hall]:
    """The caller must hold the data folder, and close the hall before it closes any socket."""
    database, bus, sockets = Database(settings.data / "parlor.sqlite3"), Bus(), Sockets()
    hall = Hall(database, bus, grace=int(settings.grace_s * 1_000))
    computer, recogniser = Computer(database, hall), LocalRecogniser(settings, bus)
    ears = Ears(recogniser, settings, bus)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        chores = [
            asyncio.create_task(chore)
            for chore in (recogniser.start(), games.keep_forgetting(database))
        ]
        await computer.start()
        await hall.resume()
        # Collections that walk everything loaded at start-up are what make the slowest moves slow.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        yield
        for chore in chores:
            chore.cancel()
        for part in (hall, computer, recogniser):
            part.close()
        await database.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)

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
        guests.routes(database),
        invites.routes(database, bus, hall, sockets, settings.public_origin),
        computer.routes(),
        play.routes(hall, bus, sockets, ears),
        practice.routes(sockets, ears),
        games.routes(database),
        pages.routes(settings.data),
    ):
        app.include_router(router)
    app.mount("/assets", GZipMiddleware(pages.Assets(), compresslevel=5))
    explain_errors(app)

    secret = data_folder.secret(settings.data)
    # Browsers share cookies between ports, so two clubs on one machine need two names.
    cookie = f"parlor-{hashlib.sha256(secret.encode()).hexdigest()[:8]}"
    app.add_middleware(SessionMiddleware, secret, cookie, _COOKIE_LIFETIME_S)
    app.add_middleware(Guard, settings.public_origin)
    return app, hall
