"""lichess TV: one stream from lichess for each channel, however many are watching it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from fastapi import APIRouter, WebSocket, status
from pydantic import TypeAdapter, ValidationError

from parlor.infra.chores import Chores
from parlor.infra.cluster import Cluster
from parlor.infra.connection import Connection
from parlor.infra.identity import LOOKING, visitor
from parlor.infra.sockets import Sockets
from parlor.infra.time import now
from parlor.lichess import feed
from parlor.lichess.upstream import Unavailable, Upstream
from parlor.protocol.lichess import Bygone, Channel, Televised
from parlor.protocol.message import Pong
from parlor.protocol.sight import Sight

# The key comes from a visitor and goes into a URL, so it must be one of these.
CHANNELS = {
    "best": "Top Rated",
    "bullet": "Bullet",
    "blitz": "Blitz",
    "rapid": "Rapid",
    "classical": "Classical",
    "ultraBullet": "UltraBullet",
    "chess960": "Chess960",
    "crazyhouse": "Crazyhouse",
    "kingOfTheHill": "King of the Hill",
    "threeCheck": "Three-check",
    "antichess": "Antichess",
    "atomic": "Atomic",
    "horde": "Horde",
    "racingKings": "Racing Kings",
    "bot": "Bot",
    "computer": "Computer",
}
LINGER_S = 10
_NOT_SHOWN = {
    "crazyhouse": "The pockets are not shown.",
    "threeCheck": "The count of checks is not shown.",
}
_LONGEST_THINK_S = 15 * 60
_RETRY_S = (2, 60)
Viewer = Callable[[str], None]
_PONG = TypeAdapter(Pong)


class Station:
    def __init__(self, key: str, upstream: Upstream) -> None:
        self.key, self._upstream = key, upstream
        self._viewers: set[Viewer] = set()
        self._sight: Sight | None = None
        self.game: feed.NewGame | None = None
        self.move: feed.Move | None = None
        self.before: feed.NewGame | None = None
        self.result: feed.Export | None = None
        """Of the game before."""
        self.trouble, self._seen_at = "", 0
        self._stream: asyncio.Task[None] | None = None
        self._closing: asyncio.TimerHandle | None = None
        self._chores = Chores()

    @property
    def is_on(self) -> bool:
        return self._stream is not None

    @property
    def age_ms(self) -> int:
        return now() - self._seen_at if self.game else 0

    @contextmanager
    def watched_by(self, viewer: Viewer) -> Iterator[None]:
        if self._closing:
            self._closing.cancel()
        self._stream = self._stream or asyncio.create_task(self._keep_reading())
        self._viewers.add(viewer)
        viewer(self._picture())
        try:
            yield
        finally:
            self._viewers.remove(viewer)
            if not self._viewers:
                self._closing = asyncio.get_running_loop().call_later(LINGER_S, self.close)

    def close(self) -> None:
        if self._stream:
            self._stream.cancel()
        self._stream = self._sight = self.game = self.move = self.before = self.result = None
        self.trouble = ""

    async def _keep_reading(self) -> None:
        wait = _RETRY_S[0]
        while True:
            try:
                async with self._upstream.get(
                    f"/api/tv/{self.key}/feed", read_s=_LONGEST_THINK_S
                ) as answer:
                    fresh = False
                    async for line in answer.raise_for_status().aiter_lines():
                        # A blank line, or a kind that is new to us, is passed over.
                        with suppress(ValidationError):
                            self._take(feed.LINE.validate_json(line), fresh=fresh)
                            wait, fresh = _RETRY_S[0] if fresh else wait, True
                self.trouble = "lichess has stopped sending. Trying again."
            except Unavailable as problem:
                self.trouble = str(problem)
            self._sight = None
            self._publish()
            await asyncio.sleep(wait)
            wait = min(2 * wait, _RETRY_S[1])

    def _take(self, line: feed.Featured | feed.Moved, *, fresh: bool) -> None:
        if isinstance(line, feed.Featured):
            is_another = bool(self.game and self.game.id != line.d.id)
            if self.game and is_another:
                self.before, self.result = self.game, None
                self._chores.start(self._learn_the_result(self.game.id))
            self.game, self.move = line.d, None
            self._sight = feed.first_sight(line.d, fresh=fresh and is_another)
        elif self._sight:
            self._sight, self.move = feed.after_move(self._sight, line.d), line.d
        self.trouble, self._seen_at = "", now()
        self._publish()

    async def _learn_the_result(self, game: str) -> None:
        with suppress(Unavailable, ValidationError):
            async with self._upstream.get(
                f"/game/export/{game}?moves=false&clocks=false&evals=false"
            ) as answer:
                result = feed.Export.model_validate_json(await answer.aread())
            if self.before and self.before.id == game:
                self.result = result
                self._publish()

    def _picture(self) -> str:
        note = self.trouble or _NOT_SHOWN.get(self.key, "")
        previous = self.before and Bygone(
            game=self.before.id, result=self.result.result if self.result else None
        )
        return Televised(
            sight=self._sight, age_ms=self.age_ms, previous=previous, note=note
        ).model_dump_json()

    def _publish(self) -> None:
        picture = self._picture()
        for viewer in self._viewers:
            viewer(picture)


class Stations:
    """Each is held by one node, so that a whole cluster still has one stream for a channel."""

    def __init__(self, upstream: Upstream, cluster: Cluster) -> None:
        self._cluster = cluster
        self._stations = {key: Station(key, upstream) for key in CHANNELS}
        cluster.keep("tv", lambda key: self._stations[key].is_on)

    async def come_to(self, channel: str) -> Station | None:
        if station := self._stations.get(channel):
            await self._cluster.come_to(f"tv.{channel}")
        return station

    def close(self) -> None:
        for station in self._stations.values():
            station.close()

    def routes(self, sockets: Sockets) -> APIRouter:
        router = APIRouter()

        @router.get("/api/tv", dependencies=[LOOKING])
        async def channels() -> list[Channel]:
            return [Channel(key=key, name=name) for key, name in CHANNELS.items()]

        @router.websocket("/ws/tv/{channel}")
        async def tune_in(socket: WebSocket, channel: str) -> None:
            # Before the handshake: whatever is asked of lichess here is asked in the club's name.
            if not (visitor(socket) and (station := await self.come_to(channel))):
                return await socket.close(status.WS_1008_POLICY_VIOLATION)

            async def watch(connection: Connection) -> None:
                with station.watched_by(connection.send):
                    async for _ in connection.requests(_PONG):
                        pass

            sockets.serve(socket, watch)

        return router
