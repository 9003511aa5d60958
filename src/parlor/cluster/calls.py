"""Calling a function on other nodes."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from functools import cached_property
from types import GenericAlias
from typing import Any, get_type_hints

from nats.aio.msg import Msg
from pydantic import TypeAdapter

from parlor.cluster.wire import Wire
from parlor.infra.chores import Chores
from parlor.infra.cluster import Answer, Arguments, Shared


class Calls:
    def __init__(self, wire: Wire, node: str) -> None:
        self.wire, self.node = wire, node
        self.nodes = [node]
        """All that are alive, in an order that they agree on."""
        self.functions: dict[bytes, Callable[[bytes], Awaitable[bytes]]] = {}
        self.chores = Chores()

    async def listen(self) -> None:
        for subject in (f"call.{self.node}", "call.all"):
            await self.wire.listen(subject, lambda call: self.chores.start(self._answer(call)))

    async def is_alive(self, node: str) -> bool:
        return node == self.node or await self.wire.ask(f"call.{node}", b"") is not None

    def node_for(self, thing: str) -> str:
        return self.nodes[zlib.crc32(thing.encode()) % len(self.nodes)]

    async def _answer(self, call: Msg) -> None:
        name, _, arguments = call.data.partition(b" ")
        answer = await self.functions[name](arguments) if name in self.functions else b""
        if call.reply:
            self.wire.reply(call, answer)


class Call(Shared[*Arguments, Answer]):
    def __init__(self, function: Callable[[*Arguments], Awaitable[Answer]], calls: Calls) -> None:
        super().__init__(function)
        self._calls, self._name = calls, function.__qualname__.encode()
        calls.functions[self._name] = self._answer

    async def everywhere(self, *arguments: *Arguments) -> list[Answer]:
        calls, call = self._calls, self._call(arguments)
        asking = asyncio.gather(
            *(calls.wire.ask(f"call.{node}", call) for node in calls.nodes if node != calls.node)
        )
        own = await self._function(*arguments)
        return [own, *(self._forms[1].validate_json(answer) for answer in await asking if answer)]

    async def where_due(self, thing: str, *arguments: *Arguments) -> None:
        calls, node = self._calls, self._calls.node_for(thing)
        if node == calls.node or not await calls.wire.ask(f"call.{node}", self._call(arguments)):
            await self._function(*arguments)

    def tell_others(self, *arguments: *Arguments) -> None:
        self._calls.wire.send("call.all", self._call(arguments))

    @cached_property
    def _forms(self) -> tuple[TypeAdapter[Any], TypeAdapter[Answer]]:
        hints = get_type_hints(self._function)
        answer = hints.pop("return")
        arguments: Any = GenericAlias(tuple, tuple(hints.values()))
        return TypeAdapter(arguments), TypeAdapter(answer)

    def _call(self, arguments: tuple[*Arguments]) -> bytes:
        return b"%b %b" % (self._name, self._forms[0].dump_json(arguments))

    async def _answer(self, arguments: bytes) -> bytes:
        return self._forms[1].dump_json(
            await self._function(*self._forms[0].validate_json(arguments))
        )
