"""Reading the lines of a TV channel. Nearly anything can be missing from one."""

from contextlib import suppress
from typing import Annotated, Literal

import chess
from pydantic import BaseModel, Field, TypeAdapter

from parlor.language import announce
from parlor.lichess.mirror import ending_of
from parlor.protocol.players import ShownRating
from parlor.protocol.sight import SeenMove, SeenPlayer, Sight
from parlor.rules.terms import Color, other


class _User(BaseModel):
    name: str
    title: str | None = None


class _Player(BaseModel):
    color: Color
    user: _User | None = None
    ai: int | None = None
    rating: int | None = None
    seconds: int | None = None

    @property
    def name(self) -> str:
        return self.user.name if self.user else "Anonymous"


class NewGame(BaseModel):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9]{8}$")]
    fen: str
    players: list[_Player] = []

    def player(self, color: Color) -> _Player:
        return next((one for one in self.players if one.color == color), _Player(color=color))


class Move(BaseModel):
    fen: str
    lm: str = ""
    wc: int | None = None
    bc: int | None = None


class Featured(BaseModel):
    t: Literal["featured"]
    d: NewGame


class Moved(BaseModel):
    t: Literal["fen"]
    d: Move


class Export(BaseModel):
    status: str
    winner: Color | None = None

    @property
    def is_over(self) -> bool:
        return ending_of(self.status, self.winner) is not None

    @property
    def result(self) -> str | None:
        if self.status == "draw":
            return "The game is a draw."
        end = ending_of(self.status, self.winner)
        return announce.result(end, None) if end else "TV has moved on."


LINE: TypeAdapter[Featured | Moved] = TypeAdapter(
    Annotated[Featured | Moved, Field(discriminator="t")]
)


def _ms(seconds: int | None) -> int | None:
    return None if seconds is None else 1_000 * seconds


def side_to_move(fen: str) -> Color | None:
    sides: dict[str, Color] = {"w": "white", "b": "black"}
    return sides.get("".join(fen.split()[1:2]))


def first_sight(game: NewGame, *, fresh: bool) -> Sight:
    """The clocks that come with a game are from when it was picked, so they are shown only if that was just now."""

    def seen(color: Color) -> SeenPlayer:
        player = game.player(color)
        user, nameless = player.user, f"Stockfish, level {player.ai}" if player.ai else player.name
        return SeenPlayer(
            name=" ".join(filter(None, (user.title, user.name))) if user else nameless,
            rating=ShownRating(value=player.rating, provisional=False) if player.rating else None,
            clock_ms=_ms(player.seconds) if fresh else None,
        )

    return Sight(
        game=game.id,
        terms=None,
        white=seen("white"),
        black=seen("black"),
        yours=None,
        placement=game.fen,
        last=None,
        taken="",
        ply=0,
        turn=side_to_move(game.fen) or "white",
        clock_runs=True,
        result=None,
    )


def after_move(before: Sight, move: Move) -> Sight:
    last = SeenMove(
        uci=move.lm[2:4] * 2 if "@" in move.lm else move.lm,
        san="",
        name=f"{move.lm[:2]} to {move.lm[2:4]}".replace("@ to", " dropped on"),
    )
    with suppress(ValueError):  # A variant's move is told only by its squares.
        board = chess.Board(before.placement)
        san = board.san_and_push(board.parse_uci(move.lm))
        if move.fen.startswith(board.board_fen()):
            last = SeenMove(uci=board.peek().uci(), san=san, name=announce.move(san))
    changes = {
        "white": before.white.model_copy(update={"clock_ms": _ms(move.wc)}),
        "black": before.black.model_copy(update={"clock_ms": _ms(move.bc)}),
        "placement": move.fen,
        "last": last if move.lm else None,
        "ply": before.ply + 1,
        "turn": side_to_move(move.fen) or other(before.turn),
    }
    return before.model_copy(update=changes)
