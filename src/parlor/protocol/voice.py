"""Messages about listening. Audio itself travels as binary frames of 16 kHz, 16-bit mono PCM."""

from typing import Annotated, Literal, Self

from pydantic import Field

from parlor.language.commands import Command
from parlor.language.details import Drill
from parlor.language.intent import Order
from parlor.language.text import MAX_TEXT
from parlor.protocol.message import Message
from parlor.rules.terms import Color, Mode

Pace = Literal["normal", "relaxed"]
Text = Annotated[str, Field(max_length=MAX_TEXT)]


class Manner(Message):
    """How this player wants to be listened to."""

    type: Literal["manner"] = "manner"
    pace: Pace = "normal"
    hands_free: bool = False
    """At all times, and for the commands of the whole club."""
    asleep: bool = False
    """For nothing but the words that wake Parlor."""
    read_back: bool = False
    """Their own moves are read to them, so they have that much longer to correct one."""
    private: bool = False
    """Heard by the club's own recogniser alone, even if the club uses Deepgram."""


class SpokeOver(Message):
    """The audio that follows began while Parlor was speaking, and may be its echo."""

    type: Literal["spoke_over"] = "spoke_over"
    text: Text
    """The latest words that Parlor can have reached by then."""


class Typed(Message):
    type: Literal["typed"] = "typed"
    text: Text


class Sentence(Message):
    """For the built-in voice to say."""

    text: Annotated[str, Field(min_length=1, max_length=400)]
    rate: Annotated[float, Field(ge=0.5, le=3)] = 1


class AudioStopped(Message):
    """No more audio follows for now. A ``finished`` utterance is decided at once; any other is dropped."""

    type: Literal["audio_stopped"] = "audio_stopped"
    finished: bool


class Transcript(Message):
    """Words from the browser's own recogniser."""

    type: Literal["transcript"] = "transcript"
    text: Text
    final: bool
    confidence: Annotated[float, Field(ge=0, le=1)]


class Recogniser(Message):
    type: Literal["recogniser"] = "recogniser"
    status: Literal["ready", "loading", "busy", "missing"]
    detail: str = ""
    """What to tell the player about that status, or about where the audio goes."""


class Microphone(Message):
    """Whether the server wants audio. Any that it does not want is thrown away."""

    type: Literal["microphone"] = "microphone"
    live: bool


class Caption(Message):
    """The voice capsule's state, and the player's own words as far as they are known."""

    type: Literal["caption"] = "caption"
    state: Literal["idle", "listening", "working", "confirmed", "refused"]
    words: str = ""


class Line(Message):
    text: str
    kind: Literal["news", "read_back", "note"] = "news"
    """The player's own move is read back only if they want that. A note is shown and not said."""


def lines(*texts: str | None) -> list[Line]:
    return [Line(text=text) for text in texts if text]


class Tell(Message):
    """Something for this player alone, in parts that are short enough to interrupt."""

    type: Literal["tell"] = "tell"
    lines: list[Line]
    afterwards: bool = False
    """It follows what is being said, and does not cut it short."""

    @classmethod
    def of(cls, *texts: str) -> Self:
        return cls(lines=lines(*texts))


class Errand(Message):
    """A command that it is the page's business to carry out. What was not said is null."""

    type: Literal["errand"] = "errand"
    command: Command
    number: int | None
    color: Color | None
    mode: Mode | None
    minutes: int | None
    """Zero, with no increment, asks for no clock."""
    increment: int | None
    rated: bool | None
    rival: Literal["computer", "lichess"] | None
    level: int | None
    drill: Drill | None

    @classmethod
    def of(cls, order: Order) -> Self:
        said = {
            name: value for name, value in vars(order.details).items() if name in cls.model_fields
        }
        return cls(command=order.command, **said)


VoiceRequest = Manner | SpokeOver | AudioStopped | Transcript
VoiceNews = Recogniser | Microphone | Caption | Tell | Errand
