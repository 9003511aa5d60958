"""Carrying a request or a socket from the node that it came to, to the node that holds what it is for.

A tunnel passes ASGI's own messages both ways, so the far node checks and serves it like any other.
"""

import asyncio
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec import msgpack
from nats.aio.msg import Msg
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from parlor.cluster.wire import Wire
from parlor.infra.chores import Chores
from parlor.infra.cluster import CUT_OFF, STALLED, Elsewhere
from parlor.infra.time import lost, steady

_CARRIED = (
    *("type", "asgi", "http_version", "method", "scheme", "path", "raw_path", "root_path"),
    *("query_string", "headers", "client", "server", "subprotocols", "extensions"),
)
_END: Message = {"type": "end"}
_CUT: Message = {"type": "cut"}
"""The end, because a node has failed or is stopping."""
_OPEN = "open"
_SEND_WITHIN_S = 10
_MAX_UNREAD = 1_024
_MAX_REPLAYED = 512 * 1024
_MAX_HOPS = 4
_MOVED_WITHIN = 8_000
_ASK_AGAIN_S = 0.25
_RESTARTING = 1012
_MOVING = "The club is moving this to another server. Try again in a moment."


@dataclass(slots=True)
class _Tunnel:
    id: bytes
    node: str
    began: int = field(default_factory=steady)
    unread: asyncio.Queue[Message] = field(default_factory=asyncio.Queue)
    from_a_socket: bool = False
    """This is the player's end, and the other has accepted them."""


class _Visit:
    """A request that can be begun again, for as long as nothing has been answered."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._received: list[Message] = []
        self._again: deque[Message] = deque()
        self._size = 0
        self.answered = self.finished = False

    def rewind(self) -> None:
        self._again = deque(self._received)

    async def receive(self) -> Message:
        if self._again:
            return self._again.popleft()
        message = await self._receive()
        if not self.answered and self._size < _MAX_REPLAYED:
            self._size += len(message.get("body", b""))
            self._received.append(message)
        self.finished |= message["type"].endswith(".disconnect")
        return message

    async def send(self, message: Message) -> None:
        self.answered = True
        self.finished |= message["type"].endswith((".close", ".body")) and not message.get(
            "more_body"
        )
        async with asyncio.timeout(_SEND_WITHIN_S):
            await self._send(message)


class Tunnels:
    def __init__(self, wire: Wire, node: str, is_alive: Callable[[str], Awaitable[bool]]) -> None:
        self._wire, self._node, self._is_alive = wire, node, is_alive
        self._tunnels: dict[bytes, _Tunnel] = {}
        self._visits: set[asyncio.Timeout] = set()
        self._far_ends = Chores()
        self._app: ASGIApp | None = None
        self._lost = lost()

    async def listen(self, app: ASGIApp) -> None:
        self._app = app
        await self._wire.listen(f"tunnel.{self._node}", self._take)

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        visit = _Visit(receive, send)
        try:
            async with asyncio.timeout(None) as patience:
                self._visits.add(patience)
                await self._serve(app, scope, visit)
        except TimeoutError:
            if not patience.expired():
                raise
        finally:
            self._visits.discard(patience)
        with suppress(OSError, RuntimeError):
            if scope["type"] == "websocket" and not visit.finished:
                await visit.send(
                    {"type": "websocket.close", "code": _RESTARTING, "reason": _MOVING}
                )
            elif not (visit.answered or visit.finished):
                await JSONResponse({"detail": _MOVING}, 503, {"retry-after": "1"})(
                    scope, receive, send
                )

    def end_all_but(self, nodes: Collection[str], as_of: int) -> None:
        """A tunnel that began after ``as_of`` may lead to a node that has joined since."""
        for tunnel in self._tunnels.values():
            if tunnel.node not in nodes and tunnel.began < as_of:
                tunnel.unread.put_nowait(_CUT)

    def own_up(self) -> None:
        """Say if this node has stood still, so that the players who come through it do not pay for that."""
        before, self._lost = self._lost, lost()
        for tunnel in self._tunnels.values() if self._lost > before else ():
            if tunnel.from_a_socket:
                self._send(tunnel, {"type": "websocket.receive", STALLED: self._lost - before})

    async def close(self) -> None:
        """End every request and socket. Clients come again, and find another node or this one made anew."""
        self._app = None
        for tunnel in self._tunnels.values():
            self._send(tunnel, _CUT)
        for patience in self._visits:
            if not patience.expired():
                patience.reschedule(0)
        for _ in range(100):
            if self._visits or self._tunnels:
                await asyncio.sleep(0.01)

    async def _serve(self, app: ASGIApp, scope: Scope, visit: _Visit) -> None:
        hops, give_up_at = scope.get("hops", 0), steady() + _MOVED_WITHIN
        while hops < _MAX_HOPS and steady() < give_up_at:
            visit.rewind()
            try:
                return await app(dict(scope), visit.receive, visit.send)
            except Elsewhere as elsewhere:
                node = elsewhere.node
            # A request that changes things is sent only once, so it waits for a holder that is alive.
            only_once = scope.get("method", "GET") != "GET"
            if only_once and not await self._is_alive(node):
                await asyncio.sleep(_ASK_AGAIN_S)
                continue
            visit.rewind()
            hops += 1
            await self._carry(
                node, {key: scope[key] for key in _CARRIED if key in scope} | {"hops": hops}, visit
            )
            if visit.answered or visit.finished or only_once:
                break
        return None

    async def _carry(self, node: str, scope: dict[str, Any], visit: _Visit) -> None:
        async def pass_on() -> None:
            while not visit.finished:
                message = await visit.receive()
                self.own_up()  # Ahead of a move that has been waiting.
                self._send(tunnel, message)

        with (
            self._open(_Tunnel(secrets.token_bytes(8), node)) as tunnel,
            suppress(OSError, RuntimeError),
        ):
            self._send(tunnel, {"type": _OPEN, "from": self._node, "scope": scope})
            passing = asyncio.create_task(pass_on())
            try:
                while (message := await tunnel.unread.get()) not in (_END, _CUT):
                    tunnel.from_a_socket |= message["type"] == "websocket.accept"
                    await visit.send(message)
            finally:
                passing.cancel()

    async def _be_the_far_end(self, app: ASGIApp, tunnel: _Tunnel, scope: Scope) -> None:
        async def receive() -> Message:
            if (message := await tunnel.unread.get()) not in (_END, _CUT):
                return message
            tunnel.unread.put_nowait(message)
            return {"type": f"{scope['type']}.disconnect", "code": 1006, CUT_OFF: message == _CUT}

        async def send(message: Message) -> None:
            self._send(tunnel, message)

        scope["headers"] = [tuple(header) for header in scope["headers"]]
        with self._open(tunnel), suppress(WebSocketDisconnect):
            await self.serve(app, scope, receive, send)

    @contextmanager
    def _open(self, tunnel: _Tunnel) -> Iterator[_Tunnel]:
        self._tunnels[tunnel.id] = tunnel
        try:
            yield tunnel
        finally:
            del self._tunnels[tunnel.id]
            self._send(tunnel, _END)

    def _send(self, tunnel: _Tunnel, message: Message) -> None:
        self._wire.send(f"tunnel.{tunnel.node}", tunnel.id + msgpack.encode(message))

    def _take(self, frame: Msg) -> None:
        name, message = frame.data[:8], msgpack.decode(frame.data[8:])
        if tunnel := self._tunnels.get(name):
            if (unread := tunnel.unread.qsize()) <= _MAX_UNREAD:
                tunnel.unread.put_nowait(message if unread < _MAX_UNREAD else _END)
        elif message["type"] == _OPEN and self._app:
            tunnel = self._tunnels[name] = _Tunnel(name, message["from"])
            self._far_ends.start(self._be_the_far_end(self._app, tunnel, message["scope"]))
