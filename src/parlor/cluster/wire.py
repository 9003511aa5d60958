"""One node's messages to and from the others, over NATS."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error

_ANSWER_WITHIN_S = 1


class Wire:
    def __init__(self, client: Client, club: str) -> None:
        """Subjects begin with ``club``, so that clubs can share a NATS."""
        self._client, self._prefix = client, f"parlor.{club}."
        self._unsent: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue()
        self._sending = asyncio.create_task(self._keep_sending())

    def send(self, subject: str, payload: bytes) -> None:
        """In order, and without waiting."""
        self._unsent.put_nowait((self._prefix + subject, payload))

    def reply(self, call: Msg, payload: bytes) -> None:
        self._unsent.put_nowait((call.reply, payload))

    async def ask(self, subject: str, payload: bytes) -> bytes | None:
        with suppress(Error):
            return (
                await self._client.request(self._prefix + subject, payload, _ANSWER_WITHIN_S)
            ).data
        return None

    async def listen(
        self, subject: str, listener: Callable[[Msg], None]
    ) -> Callable[[], Awaitable[None]]:
        """Returns what stops it."""

        async def take(message: Msg) -> None:
            listener(message)

        async def stop() -> None:
            with suppress(Error):
                await subscription.unsubscribe()

        subscription = await self._client.subscribe(self._prefix + subject, cb=take)
        return stop

    async def check(self) -> None:
        """Returns once NATS has answered."""
        await self._client.flush()

    async def close(self) -> None:
        with suppress(Error, OSError):
            async with asyncio.timeout(_ANSWER_WITHIN_S):
                await self._unsent.join()
                await self._client.close()
        self._sending.cancel()

    async def _keep_sending(self) -> None:
        while True:
            subject, payload = await self._unsent.get()
            with suppress(Error):  # The connection's own callback reports it.
                await self._client.publish(subject, payload)
            self._unsent.task_done()
