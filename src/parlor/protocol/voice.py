"""Messages about listening. Audio itself travels as binary frames of 16 kHz, 16-bit mono PCM."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.language.text import MAX_TEXT
from parlor.protocol.message import Message

Pace = Literal["normal", "relaxed"]
Text = Annotated[str, Field(max_length=MAX_TEXT)]


class SetPace(Message):
    type: Literal["pace"] = "pace"
    pace: Pace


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
    speech: str
    """The same, spelled for a synthesiser. Empty if it should only be shown."""


class Tell(Message):
    """Something for this player alone, in parts that are short enough to interrupt."""

    type: Literal["tell"] = "tell"
    lines: list[Line]


VoiceRequest = SetPace | AudioStopped | Transcript
VoiceNews = Recogniser | Microphone | Caption | Tell
