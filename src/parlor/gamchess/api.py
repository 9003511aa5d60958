"""Every route of the API, and the proofs that it takes."""

import logging
from collections.abc import Awaitable, Callable

from fastapi import APIRouter, HTTPException, status
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from parlor.accounts.door import Door
from parlor.gamchess import pages, wire
from parlor.gamchess.identity import Caller, Identity, Proof
from parlor.gamchess.linking import Linking
from parlor.gamchess.matchmaking import Matchmaking
from parlor.gamchess.relay import Relays
from parlor.gamchess.tokens import Tokens
from parlor.gamchess.tv import Tv
from parlor.gamchess.uploads import Uploads
from parlor.gamchess.wire import Json
from parlor.infra.database import Database, StorageError
from parlor.infra.settings import Settings
from parlor.lichess.links import Links
from parlor.lichess.tv import Stations
from parlor.lobby.lobby import Lobby
from parlor.play.hall import Hall

Handler = Callable[[Request, Caller], Awaitable[Json | Response]]

log = logging.getLogger(__name__)


class Gamchess:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        hall: Hall,
        lobby: Lobby,
        door: Door,
        links: Links,
        stations: Stations,
    ) -> None:
        given = settings.session_secret
        tokens = Tokens(given.get_secret_value() if given else f"gamchess {database.secret}")
        identity = self.identity = Identity(database, door, tokens, str(settings.facepunch_url))
        relays = self.relays = Relays(database, hall)
        uploads, adverts, tv = (
            Uploads(database),
            Matchmaking(database, lobby, relays, identity),
            Tv(stations, identity),
        )
        linking = Linking(links, str(settings.lichess_url).rstrip("/"))

        def in_the_lobby(handler: Handler) -> Handler:
            async def there(request: Request, caller: Caller) -> Json | Response:
                await lobby.come_to()
                return await handler(request, caller)

            return there

        game, anyone = Proof.GAME, Proof.ANY
        table: list[tuple[str, Proof, Handler]] = [
            ("GET /relaygame/{id}", game, relays.poll),
            ("POST /relaygame/{id}/move", game, relays.move),
            ("POST /relaygame/{id}/{action}", game, relays.act),
            ("GET /matchmaking", game, in_the_lobby(adverts.listed)),
            ("POST /matchmaking", game, in_the_lobby(adverts.post)),
            ("GET /matchmaking/{id}", game, in_the_lobby(adverts.poll)),
            ("DELETE /matchmaking/{id}", game, in_the_lobby(adverts.delete)),
            ("POST /matchmaking/{id}/join", game, in_the_lobby(adverts.join)),
            ("GET /me", Proof.COOKIE, identity.me),
            ("POST /session", Proof.FACEPUNCH, identity.new_session),
            ("POST /games", game, uploads.take),
            ("GET /games", anyone, uploads.listed),
            ("GET /games/{id}", anyone, uploads.fetch),
            ("GET /tv/channels", game, tv.channels),
            ("GET /tv/{channel}", game, tv.not_a_socket),
            ("GET /lichess", anyone, linking.current),
            ("DELETE /lichess", anyone, linking.unlink),
            ("POST /lichess/link/start", anyone, in_the_lobby(linking.start)),
            ("POST /lichess/link/collect", anyone, in_the_lobby(linking.collect)),
            ("POST /lichess/claim", anyone, linking.claim),
            ("POST /lichess/rendezvous", anyone, in_the_lobby(linking.rendezvous)),
        ]
        routes = [
            *(self._route(*row) for row in table),
            WebSocketRoute("/tv/{channel}", tv.tune_in),
        ]
        self.api = Starlette(routes=routes)
        self.api.router.redirect_slashes = False
        self.api.state.public_origin = settings.public_origin
        self.pages: APIRouter = pages.routes(database, identity, lobby, linking)

    def _route(self, line: str, proofs: Proof, handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                answer = await handler(request, await self.identity.caller(request, proofs))
            except HTTPException as refusal:
                return wire.reply({"error": refusal.detail}, refusal.status_code)
            except StorageError as error:
                log.error("A request could not be stored: %s", error)
                return wire.reply(
                    {"error": "That could not be saved."}, status.HTTP_500_INTERNAL_SERVER_ERROR
                )
            return answer if isinstance(answer, Response) else wire.reply(answer)

        method, path = line.split()
        return Route(path, endpoint, methods=[method])
