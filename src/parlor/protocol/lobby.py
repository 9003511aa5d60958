"""The ways to find a game: links, challenges, adverts and pools."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from parlor.protocol.message import Message, Ping, Pong, Refusal
from parlor.protocol.players import Name, Player, ShownRating
from parlor.rules.terms import Color, Mode, Origin, Terms, TimeControl


class Minutes(Message):
    base_s: Annotated[int, Field(ge=0, le=3 * 60 * 60, strict=True)]
    increment_s: Annotated[int, Field(ge=0, le=180, strict=True)]

    @model_validator(mode="after")
    def _gives_some_time(self) -> Self:
        if self.base_s + self.increment_s == 0:
            raise ValueError("A clock needs some base time or an increment.")
        return self


class GameChoice(Message):
    mode: Mode
    clock: Minutes | None
    color: Color | Literal["random"] = "random"
    strikes: bool = True
    rated: bool = False
    watchable: bool = False
    """Whether others may watch. Taking the game up is agreeing to that."""
    hints: bool = False
    """The same for asking the computer's advice, which a rated game never allows."""

    def terms(self, origin: Origin) -> Terms:
        control = TimeControl(self.clock.base_s, self.clock.increment_s) if self.clock else None
        return Terms(
            self.mode,
            control,
            self.strikes,
            self.rated,
            origin,
            self.watchable,
            self.hints and not self.rated,
        )


class Challenge(Message):
    name: Annotated[str, Field(max_length=256)]
    choice: GameChoice


class RealBoard(Message):
    """Two people who share this device."""

    opponent: Name = "Guest"
    color: Color = "white"
    clock: Minutes | None


class GameLink(Message):
    type: Literal["game"] = "game"
    game: str


class Invite(Message):
    id: str
    url: str
    reach: Literal["this_computer", "others"]
    """Whether the link's address means anything on another device."""
    host: Player
    challenged: str | None
    """The one member who may accept it, if it is a challenge."""
    yours: bool
    choice: GameChoice
    game: str | None


class Advert(Message):
    id: str
    host: Player
    rating: ShownRating | None
    choice: GameChoice
    yours: bool


class Level(Message):
    number: int
    rating: int
    """An estimate, from matches between the levels."""
    missing: str | None
    """Why it cannot be played here, and what to do about that."""


class Pool(Message):
    name: str
    mode: Mode
    clock: Minutes
    waiting: int = 0


class Seek(Message):
    """Wait in these pools, which must share a mode. With none, stop waiting."""

    type: Literal["seek"] = "seek"
    pools: Annotated[list[Annotated[str, Field(max_length=40)]], Field(max_length=20)]
    watchable: bool = True


class Seeking(Message):
    type: Literal["seeking"] = "seeking"
    pools: list[str]
    waited_ms: int = 0
    also_offered: list[str] = Field(default_factory=list)
    computer_offered: bool = False


class Advertising(Message):
    """The player's own advert: on connecting, and when it goes up or comes down."""

    type: Literal["advertising"] = "advertising"
    choice: GameChoice | None
    opened_at: int
    """When the lobby was. One that has opened afresh has lost its adverts, so post it again."""


class Crowd(Message):
    type: Literal["crowd"] = "crowd"
    online: int
    pools: list[Pool]
    adverts_version: int
    """Changes when the directory does."""


class ChallengesChanged(Message):
    type: Literal["challenges"] = "challenges"


LobbyRequest = Annotated[Seek | Pong, Field(discriminator="type")]
LobbyNews = Crowd | Seeking | Advertising | GameLink | ChallengesChanged | Refusal | Ping
