"""Requests and answers outside a game: who you are, friend links and your games."""

import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from parlor.language.help import Topic
from parlor.protocol.message import Message
from parlor.rules.events import Ending
from parlor.rules.terms import Color, Mode, Terms, TimeControl

MAX_NAME = 24


def _tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise ValueError(f"A name has 1 to {MAX_NAME} characters.")
    # Persian spelling and emoji need the two joiners; other unseen characters only disguise.
    if (
        not name.replace("\u200c", "").replace("\u200d", "").isprintable()
        or name[0] in "\u200c\u200d"
    ):
        raise ValueError("A name cannot hold invisible or control characters.")
    return name


class Player(Message):
    name: str
    computer: bool = False


class NameChoice(Message):
    name: Annotated[str, Field(max_length=200), AfterValidator(_tidy_name)]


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

    def terms(self) -> Terms:
        control = TimeControl(self.clock.base_s, self.clock.increment_s) if self.clock else None
        return Terms(self.mode, control, self.strikes)


class GameLink(Message):
    type: Literal["game"] = "game"
    game: str


class Invite(Message):
    id: str
    url: str
    reach: Literal["this_computer", "others"]
    """Whether the link's address means anything on another device."""
    host: Player
    yours: bool
    choice: GameChoice
    game: str | None


class GameSummary(Message):
    id: str
    you: Color
    opponent: Player
    terms: Terms
    began_at: int
    winner: Color | None
    ending: Ending | None


class Help(Message):
    topics: list[Topic]
