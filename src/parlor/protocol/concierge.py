"""The messages of the socket that listens between games."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.language.commands import Topic
from parlor.protocol.game import Asking
from parlor.protocol.message import Fen, Message, Ping, Pong, Refusal
from parlor.protocol.voice import Typed, VoiceNews, VoiceRequest


class Expect(Message):
    type: Literal["expect"] = "expect"
    topics: Annotated[list[Topic], Field(max_length=len(Topic))]
    """With none, and no position, the microphone is off."""
    yes_or_no: bool = False
    fen: Fen | None = None
    """A position in which a move is wanted."""


class Chosen(Message):
    """A legal move in the expected position."""

    type: Literal["chosen"] = "chosen"
    uci: str


class Replied(Message):
    type: Literal["replied"] = "replied"
    yes: bool


ConciergeRequest = Annotated[Expect | Typed | VoiceRequest | Pong, Field(discriminator="type")]
ConciergeNews = Chosen | Replied | Asking | VoiceNews | Refusal | Ping
