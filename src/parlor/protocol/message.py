"""What all messages share."""

from typing import Annotated, Literal

import chess
from pydantic import AfterValidator, BaseModel, ConfigDict, Field


def _playable(fen: str) -> str:
    board = chess.Board(fen)
    if any(len(board.pieces(chess.KING, color)) != 1 for color in chess.COLORS):
        raise ValueError("each side needs one king")
    return fen


Fen = Annotated[str, Field(max_length=120), AfterValidator(_playable)]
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
