"""One player's stream to Deepgram's Nova-3."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from pydantic import BaseModel
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from parlor.language.keyterms import keyterms

_OPTIONS = {
    "model": "nova-3",
    "language": "en-US",
    "encoding": "linear16",
    "sample_rate": 16_000,
    "channels": 1,
    "interim_results": "true",
    "endpointing": 200,
    "utterance_end_ms": 1_000,
    "mip_opt_out": "true",  # Without this, Deepgram keeps the audio to train on.
}
_FRAME_BYTES = 1_920
"""60 ms: Deepgram asks for 20 to 250, and an empty frame can end the stream."""
_MAX_BACKLOG = 50
_KEEP_ALIVE_S = 3.0
_ANSWER_WITHIN_S = 2.0
_FIRST_RETRY_S, _LAST_RETRY_S = 1.0, 60.0

log = logging.getLogger(__name__)


class _Word(BaseModel):
    confidence: float


class _Alternative(BaseModel):
    transcript: str
    words: list[_Word] = []


class _Channel(BaseModel):
    alternatives: list[_Alternative]


class _Results(BaseModel):
    channel: _Channel
    is_final: bool = False
    speech_final: bool = False
    from_finalize: bool = False
    start: float = 0
    duration: float = 0


class _NewSocketNeeded(Exception):
    """Some of Deepgram's hosts take keyterms only in the address."""


class Deepgram:
    def __init__(
        self,
        url: str,
        key: str,
        on_text: Callable[[str, float, bool, bool], None],
        on_health: Callable[[bool], None],
    ) -> None:
        """``on_text`` gets the text, its confidence, whether it is settled, and whether a pause follows."""
        self._url, self._key, self._on_text, self._on_health = url, key, on_text, on_health
        self._outbox: asyncio.Queue[bytes | str] = asyncio.Queue()
        self._unsent = b""
        self._terms: list[str] = []
        self._sent_s = self._stale_before_s = 0.0
        self._configuring: asyncio.Timeout | None = None
        self._takes_configure = True
        self._retry_s = _FIRST_RETRY_S
        self._socket: ClientConnection | None = None

    @property
    def connected(self) -> bool:
        return self._socket is not None

    def new_turn(self, fen: str) -> None:
        if (terms := keyterms(fen)) != self._terms:
            self._terms = terms
            self._outbox.put_nowait(json.dumps({"type": "Configure", "keyterms": terms}))

    def feed(self, audio: bytes) -> None:
        self._unsent += audio
        while len(self._unsent) >= _FRAME_BYTES:
            self._outbox.put_nowait(self._unsent[:_FRAME_BYTES])
            self._unsent = self._unsent[_FRAME_BYTES:]
            self._sent_s += _FRAME_BYTES / 32_000

    def finish(self) -> None:
        """Ask for whatever Deepgram is still holding back."""
        self.feed(bytes(-len(self._unsent) % _FRAME_BYTES))
        self._outbox.put_nowait('{"type": "Finalize"}')

    def drop(self) -> None:
        """Results for the audio so far belong to a position that has gone."""
        if self._sent_s > self._stale_before_s or self._unsent:
            self.finish()
        self._stale_before_s = self._sent_s

    async def give_up_after(self, seconds: float) -> None:
        """Return when the stream fails, or end it if this is not cancelled in time."""
        if socket := self._socket:
            with suppress(TimeoutError):
                await asyncio.wait_for(socket.wait_closed(), seconds)
            socket.transport.abort()

    async def run(self) -> None:
        """Keep a stream open until cancelled."""
        while True:
            try:
                await self._stream()
            except* _NewSocketNeeded:
                self._takes_configure = False
            except* (OSError, WebSocketException, ValueError, KeyError) as failures:
                log.warning(
                    "Deepgram failed (%s); the local recogniser takes over.",
                    type(failures.exceptions[0]).__name__,
                )
                self._on_health(False)
                await asyncio.sleep(self._retry_s)
                self._retry_s = min(2 * self._retry_s, _LAST_RETRY_S)

    async def _stream(self) -> None:
        terms = self._terms
        query = urlencode({**_OPTIONS, "keyterm": terms}, doseq=True)
        headers = {"Authorization": f"Token {self._key}"}
        self._sent_s = self._stale_before_s = 0.0
        async with connect(
            f"{self._url}?{query}",
            additional_headers=headers,
            open_timeout=_ANSWER_WITHIN_S,
            close_timeout=0.5,
            compression=None,
        ) as socket:
            self._outbox, self._unsent, self._socket = asyncio.Queue(), b"", socket
            if terms != self._terms:
                self._outbox.put_nowait(json.dumps({"type": "Configure", "keyterms": self._terms}))
            self._on_health(True)
            self.feed(bytes(_FRAME_BYTES))  # Keep-alives count only once there has been audio.
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send(socket))
                    await self._receive(socket)
            finally:
                self._socket = None
                with suppress(WebSocketException, TimeoutError):
                    await asyncio.wait_for(socket.send('{"type": "CloseStream"}'), 0.5)

    async def _send(self, socket: ClientConnection) -> None:
        while self._outbox.qsize() < _MAX_BACKLOG:
            frame: bytes | str = '{"type": "KeepAlive"}'
            with suppress(TimeoutError):
                frame = await asyncio.wait_for(self._outbox.get(), _KEEP_ALIVE_S)
            if isinstance(frame, str) and "Configure" in frame:
                if not self._takes_configure:
                    raise _NewSocketNeeded
                if self._configuring and self._configuring.when() is None:
                    self._configuring.reschedule(
                        asyncio.get_running_loop().time() + _ANSWER_WITHIN_S
                    )
            await socket.send(frame)
        raise TimeoutError

    async def _receive(self, socket: ClientConnection) -> None:
        try:
            async with asyncio.timeout(None) as self._configuring:
                while True:
                    self._read(json.loads(await socket.recv()), self._configuring)
        except TimeoutError:
            raise _NewSocketNeeded from None
        finally:
            self._configuring = None

    def _read(self, message: dict[str, object], configuring: asyncio.Timeout) -> None:
        match message["type"]:
            case "Results":
                results, self._retry_s = _Results.model_validate(message), _FIRST_RETRY_S
                if results.start + results.duration > self._stale_before_s + 0.01:
                    for best in results.channel.alternatives[:1]:
                        confidence = min((word.confidence for word in best.words), default=1.0)
                        paused = results.speech_final or results.from_finalize
                        self._on_text(best.transcript, confidence, results.is_final, paused)
            case "UtteranceEnd":
                self._on_text("", 1.0, True, True)
            case "ConfigureSuccess":
                configuring.reschedule(None)
            case "ConfigureFailure" | "Error":
                raise _NewSocketNeeded
