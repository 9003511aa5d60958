"""A game as an onlooker sees it: on a table in a room, on the wall, or on the page for watching."""

from typing import Literal

from parlor.protocol.message import Message
from parlor.protocol.players import Player, ShownRating
from parlor.rules.terms import Color, Terms


class SeenPlayer(Player):
    rating: ShownRating | None
    clock_ms: int | None


class SeenMove(Message):
    uci: str
    san: str
    name: str


class Sight(Message):
    """Whole each time, so the latest one is all that an onlooker needs."""

    type: Literal["sight"] = "sight"
    game: str
    terms: Terms | None
    white: SeenPlayer
    black: SeenPlayer
    yours: Color | None
    """Your side, if you are playing in it."""
    placement: str | None
    """As in FEN. Withheld, with ``last`` and ``taken``, from a player of a blindfold game."""
    last: SeenMove | None
    taken: str
    """The captured pieces, as FEN letters."""
    ply: int
    turn: Color
    clock_runs: bool
    result: str | None
