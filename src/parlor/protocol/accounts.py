"""Requests and answers about accounts, and about running the club."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from parlor.protocol.lobby import GameChoice
from parlor.protocol.message import Message
from parlor.protocol.voice import Pace

MAX_NAME = 24
MIN_PASSWORD = 8

Service = Literal["steam", "clerk"]
TicketKind = Literal["admin", "invitation", "password"]


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise ValueError(f"A name has 1 to {MAX_NAME} characters.")
    # Persian spelling and emoji need the two joiners; other unseen characters only disguise.
    seen = name.replace("\u200c", "").replace("\u200d", "")
    if not (seen.strip() and seen.isprintable()):
        raise ValueError("A name cannot hold invisible or control characters.")
    return name


def _long_enough(password: str) -> str:
    if len(password) < MIN_PASSWORD:
        raise ValueError(f"A password needs at least {MIN_PASSWORD} characters.")
    return password


Short = Annotated[str, Field(max_length=256)]
Name = Annotated[Short, AfterValidator(tidy_name)]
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

    talk: Literal["turn", "hold"]
    pace: Pace
    speak: bool
    warn_at_s: Annotated[int, Field(ge=0, le=600)]
    theme: Literal["system", "light", "dark"]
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
    clerk: ClerkSite | None


class RosterEntry(Message):
    id: str
    name: str
    member: bool
    admin: bool
    banned: bool


class Ban(Message):
    banned: bool
