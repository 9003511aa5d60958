"""One player's socket: checked and limited on the way in, and never waited for on the way out."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from statistics import median
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from parlor.infra.cluster import CUT_OFF
from parlor.infra.database import StorageError
from parlor.infra.errors import NO_DATABASE
from parlor.infra.limits import Allowance
from parlor.infra.time import now
from parlor.protocol.message import Message, Ping, Pong, Refusal

Request = TypeVar("Request")
Handler = Callable[["Connection"], Awaitable[None]]

Ending = Literal["left", "dropped", "cut_off"]
"""With a farewell; with none, as when a line goes dead; and by the failure of one of our own nodes."""

SIGNED_OUT = 4401
NOT_FOUND = 4404
TOO_MUCH = 4429
_TOO_SLOW = 4408
_TRY_AGAIN = 1013
_FIRST_PING_S = 0.5
_PING_EVERY_S = 2.5
_SILENCE_LIMIT = 10_000
_MAX_UNSENT = 256
_AUDIO_BYTES_A_SECOND = 32_000

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._unsent: asyncio.Queue[str] = asyncio.Queue(_MAX_UNSENT)
        self._messages = Allowance(60, per_second=20)
        self._frames = Allowance(1_000, per_second=200)
        self._audio = Allowance(15 * _AUDIO_BYTES_A_SECOND, per_second=1.5 * _AUDIO_BYTES_A_SECOND)
        self._excess = Allowance(100, per_second=1)
        self._round_trips: deque[int] = deque(maxlen=5)
        self._pinged: int | None = None
        self._last_heard = now()
        self._handling: asyncio.Future[None] | None = None
        self._farewell = (1000, "")
        self.ending: Ending = "left"

    @property
    def lag(self) -> int:
        """The usual round trip, as measured here and not as the client claims it."""
        return int(median(self._round_trips or [0]))

    def send(self, message: Message | str) -> None:
        try:
            self._unsent.put_nowait(
                message if isinstance(message, str) else message.model_dump_json()
            )
        except asyncio.QueueFull:
            self.close(_TOO_SLOW, "You are not reading your messages.")

    def close(self, code: int, reason: str) -> None:
        if self._handling and self._farewell[0] == 1000:
            self._farewell = (code, reason)
            self._handling.cancel()

    async def requests(self, schema: TypeAdapter[Request]) -> AsyncIterator[Request | bytes]:
        """Valid messages and audio, until the socket closes. Anything else is refused here."""
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            self._last_heard = now()
            if (audio := frame.get("bytes")) is not None:
                if len(audio) % 2:
                    self._refuse("Audio must be 16-bit samples.")
                elif self._frames.take() and self._audio.take(len(audio)):
                    yield audio
                else:
                    self._refuse("Audio is arriving faster than anyone can speak.")
            elif not self._messages.take():
                self._refuse("Too many messages. Slow down.")
            elif (request := self._validated(schema, frame["text"])) is not None:
                yield request
        if frame["code"] not in (1000, 1001):
            self.ending = "cut_off" if frame.get(CUT_OFF) else "dropped"

    def _validated(self, schema: TypeAdapter[Request], text: str) -> Request | None:
        try:
            request = schema.validate_json(text, strict=True)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            where = ".".join(map(str, error["loc"][1:]))
            self._refuse(
                f"That message is malformed. {where}{': ' * bool(where)}{error['msg']}"[:300]
            )
            return None
        if not isinstance(request, Pong):
            return request
        if self._pinged is not None:
            self._round_trips.append(now() - self._pinged)
            self._pinged = None
        return None

    def _refuse(self, reason: str) -> None:
        self.send(Refusal(reason=reason))
        if not self._excess.take():
            self.close(TOO_MUCH, "Too many refused messages.")

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self._socket.send_text(await self._unsent.get())

    async def _keep_pinging(self) -> None:
        await asyncio.sleep(_FIRST_PING_S)
        while now() - self._last_heard < _SILENCE_LIMIT:
            self._pinged = self._pinged or now()
            self.send(Ping())
            await asyncio.sleep(_PING_EVERY_S)
        self.ending = "dropped"
        self.close(_TOO_SLOW, "No answer to pings.")

    async def run(self, handler: Handler) -> None:
        """Accept the socket, and close it when ``handler`` returns or `close` is called."""
        await self._socket.accept()
        chores = [asyncio.create_task(self._write()), asyncio.create_task(self._keep_pinging())]
        self._handling = asyncio.ensure_future(handler(self))
        try:
            await asyncio.wait([self._handling])
        finally:
            for task in (*chores, self._handling):
                task.cancel()
        try:
            if not self._handling.cancelled():
                self._handling.result()
        except StorageError as error:
            log.error("The database has failed: %s", error)
            self._farewell = (_TRY_AGAIN, NO_DATABASE)
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            await asyncio.wait_for(self._socket.close(*self._farewell), 1)
