"""What a page and our server tell each other about lichess."""

from typing import Annotated, Literal

from pydantic import Field, SecretStr

from parlor.protocol.lobby import Minutes
from parlor.protocol.message import Message, Ping, Refusal, Uci
from parlor.protocol.sight import Sight
from parlor.rules.terms import Color, Mode

Time = Annotated[int, Field(ge=0, le=2**31)]


class LichessLink(Message):
    url: str
    """Where lichess is."""
    username: str | None
    unfinished: list[str]
    """The ids there of the games whose copies here have not ended."""


class Claim(Message):
    token: SecretStr


class Report(Message):
    """A whole game as lichess last told it to the player's browser."""

    game: Annotated[str, Field(pattern=r"^[A-Za-z0-9]{8}$")]
    color: Color
    opponent: Annotated[str, Field(pattern=r"^[\w ,()-]{1,48}$")]
    mode: Mode
    """This and ``watchable`` count only in a game's first report."""
    watchable: bool
    clock: Minutes | None
    moves: Annotated[list[Uci], Field(max_length=1_200)]
    white_ms: Time
    black_ms: Time
    draw: Color | None
    """Who is offering one."""
    takeback: Color | None
    status: Annotated[str, Field(max_length=40)]
    winner: Color | None


class Channel(Message):
    key: str
    name: str


class Bygone(Message):
    game: str
    result: str | None
    """Until lichess has said, it is known only to be over."""


class Televised(Message):
    """Whole each time."""

    type: Literal["televised"] = "televised"
    sight: Sight | None
    age_ms: int
    """How old its clocks were when it was sent."""
    previous: Bygone | None
    note: str
    """What the board leaves out, or why there is none."""


TvNews = Televised | Refusal | Ping
