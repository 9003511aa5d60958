"""All open sockets: how many each visitor may hold, and closing those of a session that has ended."""

from collections import Counter
from functools import partial

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from parlor.infra.chores import every
from parlor.infra.cluster import Cluster
from parlor.infra.connection import SIGNED_OUT, TOO_MUCH, Connection, Handler
from parlor.infra.database import Database
from parlor.infra.identity import address, house_rules, may_look_around, no_longer_open, visitor
from parlor.infra.limits import MAX_SOCKETS_A_PLAYER, MAX_SOCKETS_AN_ADDRESS

_ROUTED = "routed"
_CHECK_EVERY_S = 5
_A_FEW = 3
"""With no more than this here, the other nodes are not asked."""
_SESSIONS_A_QUERY = 500
_NOT_SIGNED_IN = "You are not signed in."


class Switchboard:
    """Serves a socket once it has been routed, so that no middleware is kept for its life or handles its messages."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        routed: list[Handler] = []
        await self._app({**scope, _ROUTED: routed}, receive, send)
        if routed:  # Taken out, since a handler may hold the scope that holds it.
            await Connection(receive, send).run(routed.pop())


class Sockets:
    def __init__(self, database: Database, cluster: Cluster) -> None:
        self._database = database
        self._counting, self._closing = (
            cluster.share(self._count),
            cluster.share(self._close_unwelcome_here),
        )
        self._counts: Counter[str] = Counter()
        self._sessions: dict[Connection, str | None] = {}

    def __len__(self) -> int:
        return len(self._sessions)

    def serve(self, socket: WebSocket, handler: Handler) -> None:
        """The route then returns, and `Switchboard` takes the socket."""
        player = visitor(socket)
        who, most = (
            (player.id, MAX_SOCKETS_A_PLAYER)
            if player
            else (address(socket), MAX_SOCKETS_AN_ADDRESS)
        )
        session, welcome = player.session if player else None, may_look_around(socket)
        socket.scope[_ROUTED].append(partial(self._serve, handler, who, most, session, welcome))

    async def _serve(
        self,
        handler: Handler,
        who: str,
        most: int,
        session: str | None,
        welcome: bool,
        connection: Connection,
    ) -> None:
        if not welcome:
            return connection.close(SIGNED_OUT, _NOT_SIGNED_IN)
        self._counts[who] += 1
        self._sessions[connection] = session
        try:
            if self._counts[who] > _A_FEW and sum(await self._counting.everywhere(who)) > most:
                return connection.close(TOO_MUCH, "Parlor is open in too many tabs.")
            await handler(connection)
        finally:
            del self._sessions[connection]
            self._counts[who] -= 1
            if not self._counts[who]:
                del self._counts[who]

    async def close_unwelcome(self) -> None:
        """Of those who have signed out or been banned, or whom the house rules no longer admit."""
        await self._closing.everywhere()

    async def _count(self, who: str) -> int:
        return self._counts[who]

    async def _close_unwelcome_here(self) -> None:
        connected, rules = dict(self._sessions), await house_rules(self._database)
        sessions = list({session for session in connected.values() if session})
        unwelcome: set[str | None] = {None} if rules.invite_only else set()
        for start in range(0, len(sessions), _SESSIONS_A_QUERY):
            unwelcome |= await no_longer_open(
                self._database, sessions[start : start + _SESSIONS_A_QUERY], rules
            )
        for connection, session in connected.items():
            if session in unwelcome:
                connection.close(SIGNED_OUT, _NOT_SIGNED_IN)

    async def keep_checking(self) -> None:
        """For changes that `parlor admin` makes from another process."""
        await every(_CHECK_EVERY_S, self._close_unwelcome_here)
