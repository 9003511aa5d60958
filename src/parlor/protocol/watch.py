"""The messages of a spectator's socket."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.protocol.game import Audience
from parlor.protocol.message import Message, Ping, Pong, Refusal
from parlor.protocol.room import Chat
from parlor.protocol.sight import Sight


class LiveGame(Message):
    sight: Sight
    viewers: int


class Watched(Message):
    type: Literal["watched"] = "watched"
    sight: Sight
    moves: list[str]
    """In SAN."""


class Comment(Message):
    type: Literal["comment"] = "comment"
    name: str
    text: str


WatchRequest = Annotated[Chat | Pong, Field(discriminator="type")]
WatchNews = Watched | Audience | Comment | Refusal | Ping
