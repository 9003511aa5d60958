"""One player's socket: checked and limited on the way in, and never waited for on the way out."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from statistics import median
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError
from starlette.types import Receive, Send

from parlor.infra.cluster import CUT_OFF, STALLED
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
_PING_EVERY_S = 5
_BEAT_S = 0.05
_PING = Ping().model_dump_json()
_SILENCE_LIMIT = 10_000
_MAX_UNSENT = 256
_AUDIO_BYTES_A_SECOND = 32_000

log = logging.getLogger(__name__)


class Connection:
    """There are thousands, so it is two tasks and a timer, on the server's own ASGI calls."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._unsent: list[str] = []
        self._waking: asyncio.Future[None] | None = None
        self._messages = Allowance(60, per_second=20)
        self._frames = Allowance(1_000, per_second=200)
        self._audio = Allowance(15 * _AUDIO_BYTES_A_SECOND, per_second=1.5 * _AUDIO_BYTES_A_SECOND)
        self._excess = Allowance(100, per_second=1)
        self._round_trips: list[int] = []
        self._pinged: int | None = None
        self._pinging: asyncio.TimerHandle | None = None
        self._last_heard = now()
        self._tasks: list[asyncio.Future[None]] = []
        self._farewell: tuple[int, str] | None = None
        self.ending: Ending = "left"
        self.lag = 0
        """The usual round trip, as measured here and not as the client claims it."""
        self.on_stall: Callable[[int], None] | None = None
        """Given the milliseconds for which another of our nodes has held this socket up."""

    def send(self, message: Message | str) -> None:
        if len(self._unsent) >= _MAX_UNSENT:
            return self.close(_TOO_SLOW, "You are not reading your messages.")
        self._unsent.append(message if isinstance(message, str) else message.model_dump_json())
        if self._waking and not self._waking.done():
            self._waking.set_result(None)

    def close(self, code: int, reason: str) -> None:
        if self._tasks and not self._farewell:
            self._farewell = (code, reason)
            self._tasks[0].cancel()

    async def requests(self, schema: TypeAdapter[Request]) -> AsyncIterator[Request | bytes]:
        """Valid messages and audio, until the socket closes. Anything else is refused here."""
        while (frame := await self._receive())["type"] == "websocket.receive":
            self._last_heard = now()
            if STALLED in frame:
                if self.on_stall:
                    self.on_stall(frame[STALLED])
            elif (audio := frame.get("bytes")) is not None:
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
            self._round_trips = [*self._round_trips[-4:], now() - self._pinged]
            self._pinged, self.lag = None, int(median(self._round_trips))
        return None

    def _refuse(self, reason: str) -> None:
        self.send(Refusal(reason=reason))
        if not self._excess.take():
            self.close(TOO_MUCH, "Too many refused messages.")

    async def _write(self) -> None:
        with suppress(OSError, RuntimeError):
            while True:
                while self._unsent:
                    await self._send({"type": "websocket.send", "text": self._unsent.pop(0)})
                self._waking = asyncio.get_running_loop().create_future()
                await self._waking

    def _ping(self) -> None:
        if now() - self._last_heard >= _SILENCE_LIMIT:
            self.ending = "dropped"
            return self.close(_TOO_SLOW, "No answer to pings.")
        is_sound = self._pinged is None and len(self._round_trips) > 1
        self._pinged = self._pinged or now()
        self.send(_PING)
        self._ping_after(_PING_EVERY_S if is_sound else _PING_EVERY_S / 2)

    def _ping_after(self, seconds: float) -> None:
        """On a shared beat, so that the server wakes once for many."""
        loop = asyncio.get_running_loop()
        self._pinging = loop.call_at(round((loop.time() + seconds) / _BEAT_S) * _BEAT_S, self._ping)

    async def run(self, handler: Handler) -> None:
        """Accept the socket, and close it when ``handler`` returns or `close` is called."""
        await self._receive()
        await self._send({"type": "websocket.accept"})
        handling = asyncio.ensure_future(handler(self))
        self._tasks = [handling, asyncio.ensure_future(self._write())]
        self._ping_after(_FIRST_PING_S)
        try:
            await asyncio.wait([handling])
            if not handling.cancelled():
                handling.result()
        except StorageError as error:
            log.error("The database has failed: %s", error)
            self._farewell = (_TRY_AGAIN, NO_DATABASE)
        finally:
            for running in (*self._tasks, self._pinging):
                if running:
                    running.cancel()
            self._tasks = []
        code, reason = self._farewell or (1000, "")
        with suppress(OSError, RuntimeError):
            # Not `wait_for`: when the other end has gone first, that leaves a cycle holding the socket.
            async with asyncio.timeout(1):
                await self._send({"type": "websocket.close", "code": code, "reason": reason})
