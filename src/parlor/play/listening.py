"""A socket that is spoken or typed to, away from any table."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from parlor.infra.connection import Connection
from parlor.language.intent import Ignore, Intent, Situation
from parlor.language.text import understand_text
from parlor.play.ear import Ear, Ears, Heard
from parlor.play.table import Speech
from parlor.protocol.message import Pong, Refusal
from parlor.protocol.voice import Caption, Typed, VoiceRequest

Request = TypeVar("Request")


class Listening(ABC, Generic[Request]):
    _ear: Ear

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @abstractmethod
    def situation(self) -> Situation | None: ...

    @abstractmethod
    async def on_intent(self, intent: Intent) -> bool:
        """Whether the capsule should show it as accepted."""

    @abstractmethod
    async def on_request(self, request: Request) -> None: ...

    async def serve(
        self, ears: Ears, requests: TypeAdapter[Request | Typed | VoiceRequest | Pong]
    ) -> None:
        async with ears(self._connection, self) as self._ear:
            self._ear.attend(self.situation())
            async for request in self._connection.requests(requests):
                if isinstance(request, bytes | VoiceRequest):
                    self._ear.take(request)
                    continue
                if isinstance(request, Typed):
                    await self._on_typed(request.text)
                elif not isinstance(request, Pong):
                    await self.on_request(request)
                self._ear.attend(self.situation())

    async def on_heard(self, heard: Heard) -> None:
        await self._act(heard.intent, heard.words)
        self._ear.attend(self.situation())

    def on_speech(self, speech: Speech) -> None:
        """No clock waits for the speaker here."""

    async def _on_typed(self, text: str) -> None:
        intent = understand_text(text, self.situation() or Situation(topics=())).intent
        if isinstance(intent, Ignore):
            self._connection.send(Refusal(reason="That was not understood. Try “help”."))
        await self._act(intent, text)

    async def _act(self, intent: Intent, words: str) -> None:
        if isinstance(intent, Ignore):
            return self._connection.send(Caption(state="idle"))
        accepted = await self.on_intent(intent)
        self._connection.send(Caption(state="confirmed" if accepted else "refused", words=words))
