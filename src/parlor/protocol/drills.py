"""The messages of a drill's socket, and a player's progress."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.protocol.game import Asking
from parlor.protocol.message import Message, Ping, Pong, Refusal
from parlor.protocol.voice import Typed, VoiceNews, VoiceRequest

Kind = Literal["colours", "routes", "follow", "mate_in_one", "mate_in_two"]


class Progress(Message):
    drill: Kind
    tries: int = 0
    right: int = 0
    streak: int = 0
    best: int = 0


class Skip(Message):
    type: Literal["skip"] = "skip"


class Posed(Message):
    type: Literal["posed"] = "posed"
    setting: list[str]
    """What has to be held in mind: the moves so far, or where the pieces are."""
    question: str
    answers: list[str]
    """All that are possible, if they are few."""
    progress: Progress


DrillRequest = Annotated[Skip | Typed | VoiceRequest | Pong, Field(discriminator="type")]
DrillNews = Posed | Asking | VoiceNews | Refusal | Ping
