"""Requests and answers about accounts, and about running the club."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from parlor.protocol.lobby import GameChoice
from parlor.protocol.message import Message
from parlor.protocol.players import Name, Short
from parlor.protocol.voice import Pace

MIN_PASSWORD = 8

Service = Literal["steam", "clerk"]
TicketKind = Literal["admin", "invitation", "password"]


def _long_enough(password: str) -> str:
    if len(password) < MIN_PASSWORD:
        raise ValueError(f"A password needs at least {MIN_PASSWORD} characters.")
    return password


NewPassword = Annotated[Short, AfterValidator(_long_enough)]


class NameChoice(Message):
    name: Name


class SignUp(Message):
    name: Name
    password: NewPassword


class SignIn(Message):
    name: Short
    password: Short


class SignOut(Message):
    everywhere: bool = False


class PasswordChange(Message):
    old: Short
    new: NewPassword


class Leaving(Message):
    confirmation: Short
    """The member's password or, if they have none, their name."""


class Token(Message):
    token: Annotated[str, Field(max_length=8_192)]


class PasswordReset(Token):
    password: NewPassword


class Ticket(Message):
    kind: TicketKind
    name: str | None
    """Whose password it resets."""


class Link(Message):
    url: str


class Preferences(Message):
    """The settings that follow an account from one device to another."""

    talk: Literal["turn", "hold"] = "turn"
    pace: Pace = "normal"
    speaker: Literal["parlor", "screen_reader", "nobody"] = "parlor"
    rate: Annotated[float, Field(ge=0.5, le=3)] = 1
    files: Literal["plain", "nato", "fide"] = "plain"
    verbosity: Literal["brief", "full"] = "full"
    read_back: Literal["never", "hands_free", "always"] = "hands_free"
    warn_at_s: Annotated[int, Field(ge=0, le=600)] = 30
    sounds: Literal["wood", "bells", "arcade", "off"] = "wood"
    vibrate: bool = True
    theme: Literal["system", "light", "dark"] = "system"
    high_contrast: bool = False
    board: Literal["walnut", "felt", "slate"] = "walnut"
    pieces: Literal["classic", "bold", "letters"] = "classic"
    watchable_in_pools: bool = True
    level: Annotated[int, Field(ge=1, le=20)] = 2
    game: GameChoice


class Account(Message):
    name: str
    member: bool
    admin: bool
    has_password: bool
    services: list[Service]
    preferences: Preferences | None


class HouseRules(Message):
    invite_only: bool
    guests: bool

    def admits(self, *, member: bool) -> bool:
        return member or (self.guests and not self.invite_only)


class ClerkSite(Message):
    url: str
    publishable_key: str


class Welcome(Message):
    """What a page needs to know first: who is here, and the ways in."""

    account: Account | None
    guests: bool
    may_join: bool
    steam: bool
    deepgram: bool
    """Whether the club sends audio there, unless a player's `Manner` says not to."""
    clerk: ClerkSite | None


class RosterEntry(Message):
    id: str
    name: str
    member: bool
    admin: bool
    banned: bool


class Ban(Message):
    banned: bool
