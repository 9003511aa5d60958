"""The list of games that can be watched, and the socket that one is watched over."""

from heapq import nlargest
from operator import itemgetter

from cachetools import TTLCache
from fastapi import APIRouter, Request, WebSocket
from pydantic import TypeAdapter

from parlor.infra.bus import Bus
from parlor.infra.cluster import Cluster
from parlor.infra.connection import NOT_FOUND, Connection
from parlor.infra.database import Database
from parlor.infra.identity import LOOKING, Visitor, may_look_around, visitor
from parlor.infra.limits import Allowance
from parlor.infra.members import avoiding
from parlor.infra.sockets import Sockets
from parlor.play.hall import Hall
from parlor.play.table import Table
from parlor.protocol.message import Refusal
from parlor.protocol.room import Chat
from parlor.protocol.watch import Comment, LiveGame, WatchRequest
from parlor.watch.gallery import Gallery, Spectator

_LISTED = 24
_COMMENTS_OUTLAST_THE_GAME_S = 60 * 60
_REQUESTS: TypeAdapter[WatchRequest] = TypeAdapter(WatchRequest)


class Galleries:
    def __init__(self, database: Database, hall: Hall, bus: Bus, cluster: Cluster) -> None:
        self._database, self._hall, self._bus = database, hall, bus
        self._listing = cluster.share(self._best_here)
        self._live: dict[str, Gallery] = {}
        self._finished: TTLCache[str, Gallery] = TTLCache(1_000, _COMMENTS_OUTLAST_THE_GAME_S)
        hall.watch(self._on_table)
        cluster.keep("game", self._finished.__contains__)

    def routes(self, sockets: Sockets) -> APIRouter:
        router = APIRouter()

        @router.get("/api/live-games", dependencies=[LOOKING])
        async def live_games(request: Request) -> list[LiveGame]:
            """The most watched first, and then the strongest."""
            player = found.id if (found := visitor(request)) else ""
            games = (game for games in await self._listing.everywhere(player) for game in games)
            return [game for _, game in nlargest(_LISTED, games, key=itemgetter(0))]

        @router.websocket("/ws/watch/{game}")
        async def watch(socket: WebSocket, game: str) -> None:
            if may_look_around(socket):
                await self._hall.come_to(game)
            sockets.serve(socket, lambda connection: self._serve(game, visitor(socket), connection))

        return router

    async def _best_here(self, player: str) -> list[tuple[tuple[int, float], LiveGame]]:
        begun = (gallery for gallery in self._live.values() if gallery.is_listed)
        return [
            (
                _appeal(g),
                LiveGame(sight=g.table.sight(g.table.pairing.color_of(player)), viewers=g.viewers),
            )
            for g in nlargest(_LISTED, begun, key=_appeal)
        ]

    def _on_table(self, table: Table) -> None:
        game = table.pairing.game
        if table.game.terms.watchable and not table.game.end and game not in self._live:
            self._live[game] = Gallery(table, self._bus)
        if gallery := self._live.get(game):
            gallery.game_changed(table)
            if table.game.end and self._live.pop(game).has_comments:
                self._finished[game] = gallery

    async def _serve(self, game: str, player: Visitor | None, connection: Connection) -> None:
        async with avoiding(self._database, self._bus, player.id if player else "") as avoids:
            await self._hall.table(game)  # Its node may only just have gone.
            await self._watch(
                game, player, Spectator(connection, player.id if player else None, avoids)
            )

    async def _watch(self, game: str, player: Visitor | None, spectator: Spectator) -> None:
        connection = spectator.connection
        gallery = self._live.get(game) or self._finished.get(game)
        if gallery is None or (gallery.table.game.end and not gallery.side_of(spectator)):
            return connection.close(NOT_FOUND, "That game is over, or is not open to watch.")
        breath = Allowance(5, per_second=0.3)
        with gallery.watching(spectator):
            async for request in connection.requests(_REQUESTS):
                if not (player and isinstance(request, Chat)):
                    connection.send(Refusal(reason="Choose a name or sign in, and then comment."))
                elif gallery.side_of(spectator) and not gallery.table.game.end:
                    connection.send(
                        Refusal(reason="The spectators' chat opens to you when the game is over.")
                    )
                elif not breath.take():
                    connection.send(Refusal(reason="You are saying a lot. Wait a moment."))
                else:
                    gallery.comment(player.id, Comment(name=player.name, text=request.text))


def _appeal(gallery: Gallery) -> tuple[int, float]:
    return gallery.viewers, sum(
        change.before.value for change in gallery.table.pairing.ratings.values()
    )
