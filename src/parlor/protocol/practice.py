"""The messages of the practice socket."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.protocol.message import Message, Ping, Pong, Refusal
from parlor.protocol.voice import Typed, VoiceNews, VoiceRequest


class NextExercise(Message):
    type: Literal["next"] = "next"


class Exercise(Message):
    type: Literal["exercise"] = "exercise"
    placement: str
    uci: str
    name: str
    tries: int
    right: int


PracticeRequest = Annotated[NextExercise | Typed | VoiceRequest | Pong, Field(discriminator="type")]
PracticeNews = Exercise | VoiceNews | Refusal | Ping
