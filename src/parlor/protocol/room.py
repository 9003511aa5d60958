"""Rooms, and the messages of a room's socket. Places are in centimetres from the middle: x east, z south."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeInt

from parlor.protocol.lobby import GameChoice
from parlor.protocol.message import Message, Ping, Pong, Refusal
from parlor.protocol.players import Name, Player, ShownRating
from parlor.protocol.sight import Sight
from parlor.rules.terms import Color, Mode

MAX_TABLES = 16
MAX_PEOPLE = 32
MAX_CHAT = 300


def _one_line(text: str) -> str:
    """Without control characters, or those that would turn the words after it backwards."""
    turning = ("LRO", "RLO", "LRE", "RLE", "PDF", "LRI", "RLI", "FSI", "PDI")
    kept = (
        c
        for c in " ".join(text.split())
        if unicodedata.category(c) != "Cc" and unicodedata.bidirectional(c) not in turning
    )
    if not (line := "".join(kept).strip()):
        raise ValueError("There is nothing to say.")
    return line


ChatLine = Annotated[str, Field(max_length=MAX_CHAT), AfterValidator(_one_line)]
TableNumber = Annotated[int, Field(ge=1, le=MAX_TABLES)]
Centimetres = Annotated[int, Field(ge=-5_000, le=5_000)]
Degrees = Annotated[int, Field(ge=0, lt=360)]
WallSource = Annotated[str, Field(pattern=r"^(tables|off|table:\d{1,2}|(arena|tv):[\w-]{1,24})$")]
Gesture = Literal["wave", "clap", "think", "bow"]


class RoomSettings(Message):
    name: Name
    public: bool = True
    tables: Annotated[int, Field(ge=2, le=MAX_TABLES, strict=True)] = 6
    capacity: Annotated[int, Field(ge=2, le=MAX_PEOPLE, strict=True)] = 8


class ListedRoom(Message):
    id: str
    settings: RoomSettings
    people: int
    yours: bool


class Place(Message):
    x: Centimetres
    z: Centimetres
    heading: Degrees
    """Clockwise from north."""


class TablePlan(Message):
    middle: Place
    """It faces the way that White does."""
    white: Place
    black: Place


class Obstacle(Message):
    """Nobody's middle comes within ``radius`` of the line between its two ends."""

    start: Place
    end: Place
    radius: int


class FloorPlan(Message):
    half_width: int
    """From the middle to each wall."""
    walkable: int
    """How far from the middle one can go in x and in z."""
    speed: int
    """Centimetres a second."""
    reach: int
    tables: list[TablePlan]
    obstacles: list[Obstacle]


class Chair(Message):
    table: TableNumber
    color: Color


class Step(Place):
    """Sent while walking or turning, and never otherwise."""

    type: Literal["step"] = "step"
    at: Annotated[int, Field(ge=0, lt=2**40)]
    """Milliseconds on the walker's own clock, which lets others pace the steps evenly."""


class Sit(Chair):
    type: Literal["sit"] = "sit"


class Stand(Message):
    type: Literal["stand"] = "stand"


class Propose(Message):
    """Terms for the person opposite. Proposing what they proposed starts the game."""

    type: Literal["propose"] = "propose"
    choice: GameChoice
    on_lichess: bool = False


class DropProposal(Message):
    """Withdraw your own, or decline that of the person opposite."""

    type: Literal["drop_proposal"] = "drop_proposal"


class Chat(Message):
    type: Literal["chat"] = "chat"
    text: ChatLine


class Emote(Message):
    type: Literal["emote"] = "emote"
    gesture: Gesture


class Suggest(Message):
    type: Literal["suggest"] = "suggest"
    wall: WallSource


class Moderate(Message):
    type: Literal["moderate"] = "moderate"
    person: NonNegativeInt
    action: Literal["mute", "unmute", "remove", "hand_over"]


class Arrange(Message):
    type: Literal["arrange"] = "arrange"
    settings: RoomSettings


class Person(Message):
    type: Literal["person"] = "person"
    number: int
    """The same for as long as they, or anybody else, are in the room."""
    player: Player
    ratings: dict[Mode, ShownRating]
    admin: bool
    muted: bool
    place: Place
    chair: Chair | None


class Proposal(Message):
    by: Color
    choice: GameChoice
    on_lichess: bool


class Rendezvous(Message):
    """Both have asked for this game on lichess, so each is told who the other is there."""

    type: Literal["rendezvous"] = "rendezvous"
    opponent: str
    choice: GameChoice
    """With your own colour."""


class RoomTable(Message):
    type: Literal["table"] = "table"
    number: int
    sight: Sight | None
    proposal: Proposal | None


class RoomSnapshot(Message):
    """Every socket begins with one, and gets another when the furniture is moved."""

    type: Literal["room"] = "room"
    you: int
    url: str
    may_moderate: bool
    settings: RoomSettings
    wall: str
    plan: FloorPlan
    people: list[Person]
    tables: list[RoomTable]


class Left(Message):
    type: Literal["left"] = "left"
    person: int


class Steps(Message):
    type: Literal["steps"] = "steps"
    steps: list[list[int]]
    """Each is a person, x, z, heading and their ``at``."""


class Said(Message):
    type: Literal["said"] = "said"
    person: int
    text: str


class Emoted(Message):
    type: Literal["emoted"] = "emoted"
    person: int
    gesture: Gesture


class Suggested(Message):
    type: Literal["suggested"] = "suggested"
    wall: str


Deed = Step | Sit | Stand | Propose | DropProposal | Chat | Emote | Suggest | Moderate | Arrange
RoomRequest = Annotated[Deed | Pong, Field(discriminator="type")]
RoomNews = (
    RoomSnapshot
    | Person
    | Left
    | Steps
    | RoomTable
    | Said
    | Emoted
    | Suggested
    | Rendezvous
    | Refusal
    | Ping
)
