"""Arenas, and the messages of an arena's socket."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.protocol.lobby import Minutes
from parlor.protocol.message import Message, Ping, Pong, Refusal
from parlor.protocol.players import Name
from parlor.rules.terms import Mode

Stage = Literal["waiting", "running", "finished"]


class ArenaSettings(Message):
    name: Name
    mode: Mode
    clock: Minutes
    rated: bool = False
    listed: bool = True
    """Otherwise only its link leads to it."""
    berserk: bool = True
    first_move_s: Annotated[int, Field(ge=5, le=300, strict=True)] = 30
    starts_at: Annotated[int, Field(ge=0, le=10**14, strict=True)]
    """Milliseconds since 1970. A time that has passed means now."""
    length_s: Annotated[int, Field(ge=10, le=12 * 60 * 60, strict=True)]


class ListedArena(Message):
    id: str
    settings: ArenaSettings
    stage: Stage
    entrants: int
    yours: bool


class Enter(Message):
    """While you are ``playing``, and this socket is open, you are paired."""

    type: Literal["enter"] = "enter"
    state: Literal["playing", "paused", "withdrawn"]


class Standing(Message):
    rank: int
    name: str
    points: int
    sheet: list[int]
    """The points from each game, in order."""
    wins: int
    draws: int
    losses: int
    on_fire: bool
    """The next game counts double."""
    performance: int | None
    withdrawn: bool


class Standings(Message):
    type: Literal["standings"] = "standings"
    settings: ArenaSettings
    url: str
    stage: Stage
    left_ms: int
    """Until it starts or, once it has, ends."""
    entrants: int
    top: list[Standing]
    leading: str | None
    """The live game of the best placed player who has one."""


class Yours(Message):
    type: Literal["yours"] = "yours"
    state: Literal["out", "playing", "paused", "withdrawn"]
    standing: Standing | None
    game: str | None
    may_cancel: bool


ArenaRequest = Annotated[Enter | Pong, Field(discriminator="type")]
ArenaNews = Standings | Yours | Refusal | Ping
