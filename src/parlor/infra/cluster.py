"""What a feature needs in order to run on several nodes. As it stands here, there is only one.

Whatever is kept in memory, such as a game or a room, is a *thing* that one node holds by a lease.
A request says which thing it is for, and is carried to that node.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar, TypeVarTuple

from starlette.types import ASGIApp, Receive, Scope, Send

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

CUT_OFF = "cut_off"
"""Set in a socket's last message if it has ended because a node failed or was stopped."""
STALLED = "stalled"
"""In a message with nothing else: the milliseconds for which the node that a socket comes through stood still."""


class Elsewhere(BaseException):
    """The request is to begin again on ``node``. Like a cancellation, it is no error for anybody to catch."""

    def __init__(self, node: str) -> None:
        self.node = node


class Shared(Generic[*Arguments, Answer]):
    """A function that every node has. Its annotations say how arguments and answers travel."""

    def __init__(self, function: Callable[[*Arguments], Awaitable[Answer]]) -> None:
        self._function = function

    async def everywhere(self, *arguments: *Arguments) -> list[Answer]:
        """A node that does not answer within a second is left out."""
        return [await self._function(*arguments)]

    async def where_due(self, thing: str, *arguments: *Arguments) -> None:
        """On the node whose share ``thing`` is, or here if that does not answer."""
        await self._function(*arguments)

    def tell_others(self, *arguments: *Arguments) -> None: ...


class Cluster:
    is_alone = True

    def __init__(self) -> None:
        self.on_change: list[Callable[[], None]] = []
        """Called when a node has come or gone."""

    @asynccontextmanager
    async def joined(self, app: ASGIApp) -> AsyncIterator[None]:
        yield

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, send)

    async def come_to(self, thing: str) -> None:
        """Hold ``thing`` until this request ends, or raise `Elsewhere`. Call it before changing anything."""

    @asynccontextmanager
    async def holding(self, thing: str) -> AsyncIterator[bool]:
        """Whether it is this node's, which it becomes if it was nobody's."""
        yield True

    def keep(self, kind: str, is_needed: Callable[[str], bool]) -> None:
        """Go on holding ``kind.name`` with no request for it, for as long as ``is_needed(name)``."""

    def is_due_here(self, thing: str) -> bool:
        """Things that nobody holds are shared out evenly."""
        return True

    def share(
        self, function: Callable[[*Arguments], Awaitable[Answer]]
    ) -> Shared[*Arguments, Answer]:
        return Shared(function)

    async def all_answer(self) -> bool:
        """False while a node has failed and has not yet been given up."""
        return True

    def publish(self, topic: str, message: str) -> None:
        """To subscribers on other nodes."""

    @asynccontextmanager
    async def subscribed(
        self, topic: str, subscriber: Callable[[str], None]
    ) -> AsyncIterator[None]:
        yield
