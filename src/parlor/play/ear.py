"""What a game needs from whatever listens to a player."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from parlor.infra.connection import Connection
from parlor.language.intent import Intent, Situation
from parlor.play.table import Speech
from parlor.protocol.voice import VoiceRequest
from parlor.rules.terms import Millis


@dataclass(frozen=True)
class Heard:
    intent: Intent
    words: str
    began: Millis
    lag: Millis
    """From the last sound until now, less ``queued``."""
    queued: Millis = 0
    """How long the recogniser was busy with other players."""


class Ear(Protocol):
    def attend(self, situation: Situation | None) -> None:
        """Say what to listen for, or to stop. Half-heard speech dies with its position."""

    def take(self, sent: bytes | VoiceRequest) -> None: ...


class Hearer(Protocol):
    def on_heard(self, heard: Heard) -> Awaitable[None]: ...

    def on_speech(self, speech: Speech) -> None: ...


Ears = Callable[[Connection, Hearer], AbstractAsyncContextManager[Ear]]
