"""What all messages share."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Uci = Annotated[str, Field(pattern=r"^[a-h][1-8][a-h][1-8][qrbn]?$")]


class Message(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        json_schema_serialization_defaults_required=True,
    )


class Ping(Message):
    """Sent every few seconds. The answer's delay is the lag that a clock gives back."""

    type: Literal["ping"] = "ping"


class Pong(Message):
    type: Literal["pong"] = "pong"


class Refusal(Message):
    """The message was not acted on, and nothing has changed."""

    type: Literal["refusal"] = "refusal"
    reason: str
