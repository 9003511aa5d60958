"""Games whose players poll. They are ordinary tables, at which a poll counts as sitting."""

import asyncio
import secrets
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Self
from uuid import uuid4

from cachetools import LRUCache
from fastapi import status
from pydantic import Field, model_validator
from starlette.requests import Request
from starlette.responses import Response

from parlor.gamchess import wire
from parlor.gamchess.identity import Caller
from parlor.gamchess.wire import NOBODY, Body, Json
from parlor.infra import limits
from parlor.infra.database import Database, Statement
from parlor.infra.time import now
from parlor.play import store
from parlor.play.hall import Hall
from parlor.play.table import Table
from parlor.rules import referee
from parlor.rules.clock import MAX_FLAG_GRACE
from parlor.rules.events import Declined, Ended, Ending, Event, Offered
from parlor.rules.game import Game
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import COLORS, Color, Millis, Terms, other

_GONE_AFTER: Millis = 5_000
"""Four polls."""
_REASONS: dict[Ending, str] = {
    "checkmate": "Checkmate",
    "stalemate": "Stalemate",
    "insufficient_material": "Insufficient material",
    "fifty_moves": "Fifty-move rule",
    "repetition": "Threefold repetition",
    "timeout": "Out of time",
    "resignation": "Resignation",
    "agreement": "Draw agreed",
    "aborted": "Aborted",
}


class Move(Body):
    """The position and the result are required of the client, and never believed."""

    uci: str = Field(min_length=4, max_length=5)
    fen: str = Field(min_length=1, max_length=128)
    over: bool = False
    result: str = ""
    reason: str = ""

    @model_validator(mode="after")
    def _has_a_result(self) -> Self:
        if self.over and self.result not in ("white_won", "black_won", "draw"):
            raise ValueError("a game that is over needs a result")
        return self


@dataclass(frozen=True)
class Side:
    player: str
    steam_id: str = NOBODY
    """Nobody's, for a player in a browser."""


@dataclass(frozen=True)
class Match:
    game: str
    steam_ids: dict[Color, str]
    time_control: str

    def colors_of(self, steam_id: str) -> list[Color]:
        return [color for color in COLORS if self.steam_ids[color] == steam_id]


@dataclass
class _Poller:
    last: Millis
    seat: ExitStack = field(default_factory=ExitStack)


def toss(one: Side, two: Side) -> dict[Color, Side]:
    return dict(zip(COLORS, (one, two) if secrets.randbits(1) else (two, one), strict=True))


def state(match: Match, game: Game, since: int = 0) -> Json:
    end, moment = game.end, now()
    white, black = (game.clock(color, moment) for color in COLORS)
    outcome = (
        "live"
        if not end
        else f"{end.winner}_won"
        if end.winner
        else "aborted"
        if end.ending == "aborted"
        else "draw"
    )
    return {
        "id": match.game,
        "white_steam_id": match.steam_ids["white"],
        "black_steam_id": match.steam_ids["black"],
        "time_control": match.time_control,
        "ply": game.ply,
        "moves": [ply.uci for ply in game.plies[since:]],
        "fen": game.board.fen() if game.plies else "",
        "turn": game.turn[0],
        "white_ms": white.left if white else 0,
        "black_ms": black.left if black else 0,
        "untimed": white is None,
        "status": outcome,
        "reason": _REASONS.get(end.ending, "Abandoned") if end else "",
        "draw_offer": game.offers.get("draw", "")[:1],
    }


def _acting_for(colors: list[Color], game: Game) -> Color:
    """Somebody who holds both acts for the side to move."""
    return game.turn if game.turn in colors else colors[0]


def _ruling_on(action: str, colors: list[Color], game: Game, at: Millis) -> list[Event]:
    """Somebody who holds both ``colors`` answers their own offers."""
    referee.check_playing(game)
    color, offer = _acting_for(colors, game), game.offers.get("draw")
    may_answer = offer is not None and other(offer) in colors
    match action:
        case "resign":
            return referee.resign(game, color, at)
        case "abort" if referee.can_abort(game):
            return [Ended(None, "aborted", game.clock(game.turn, at))]
        case "draw-offer":
            return [] if offer == color else [Offered(color, "draw")]
        case "draw-accept" if may_answer:
            return referee.agree_draw(game, at)
        case "draw-decline":
            return [Declined(other(offer), "draw")] if offer and may_answer else []
    raise Refused("That cannot be done now.")


class Relays:
    def __init__(self, database: Database, hall: Hall) -> None:
        self._database, self._hall = database, hall
        self._matches: LRUCache[str, Match] = LRUCache(100_000)
        self._pollers: dict[tuple[Table, Color], _Poller] = {}

    async def start(self, sides: dict[Color, Side], terms: Terms, time_control: str) -> Match:
        match = Match(
            str(uuid4()), {color: side.steam_id for color, side in sides.items()}, time_control
        )
        polling = tuple(color for color in COLORS if match.steam_ids[color] != NOBODY)
        first: list[Statement] = [
            (
                "INSERT INTO relay_games VALUES (?, ?, ?, ?)",
                (match.game, *match.steam_ids.values(), time_control),
            )
        ]
        white, black = sides["white"].player, sides["black"].player
        if white == black:
            black, recording = store.outsider(match.game, "Yourself")
            first.append(recording)
        await self._hall.open(
            white,
            black,
            "white",
            replace(terms, polling=polling, hints=False),
            match.game,
            *first,
        )
        if table := await self._hall.table(match.game):
            await self._attend(table, list(polling))
        return match

    async def poll(self, request: Request, caller: Caller) -> Json:
        match, table, _ = await self._own(request, caller)
        await self._flag(table)
        return state(match, table.game, wire.clamped(request, "since", 0, 0, table.game.ply))

    async def move(self, request: Request, caller: Caller) -> Json | Response:
        sent = await wire.body(request, Move)
        match, table, colors = await self._own(request, caller)
        try:
            if not await self._flag(table):
                await table.act(
                    lambda game, at: referee.move(
                        game,
                        _acting_for(colors, game),
                        Attempt(game.ply, sent.uci, "pointer"),
                        at,
                    )
                )
        except Refused:
            return wire.reply(state(match, table.game), status.HTTP_409_CONFLICT)
        return state(match, table.game)

    async def act(self, request: Request, caller: Caller) -> Json:
        match, table, colors = await self._own(request, caller)
        limits.GAMCHESS_OFFERS.check(caller.player)
        await self._flag(table)
        try:
            await table.act(
                lambda game, at: _ruling_on(request.path_params["action"], colors, game, at)
            )
        except Refused as refusal:
            raise wire.conflict(str(refusal)) from None
        return state(match, table.game)

    async def keep_checking(self) -> None:
        while True:
            await asyncio.sleep(1)
            moment = now()
            for place in [
                place
                for place, poller in self._pollers.items()
                if moment - poller.last > _GONE_AFTER
            ]:
                self._pollers.pop(place).seat.close()

    async def _own(self, request: Request, caller: Caller) -> tuple[Match, Table, list[Color]]:
        game = wire.path_id(request)
        if game not in self._matches:
            query = "SELECT white_steam_id, black_steam_id, time_control FROM relay_games WHERE game = ?"
            for white, black, control in await self._database.read(query, game):
                self._matches[game] = Match(game, {"white": white, "black": black}, control)
        match = self._matches.get(game)
        colors = match.colors_of(caller.steam_id) if match else []
        if colors:
            await self._hall.come_to(game)
        table = await self._hall.table(game) if colors else None
        if table:
            await self._attend(table, colors)
        if not (match and table and colors[0] in table.pairing.keepers):
            raise wire.unknown("game")
        return match, table, colors

    async def _attend(self, table: Table, colors: list[Color]) -> None:
        for color in colors:
            if poller := self._pollers.get((table, color)):
                poller.last = now()
            elif not table.pairing.players[color].computer:
                poller = self._pollers[table, color] = _Poller(now())
                poller.seat.enter_context(table.seated(color, object()))
        if not (table.game.started or table.game.end):
            with suppress(Refused):  # The next poll tries again.
                await table.act(lambda game, _: [] if game.end else referee.both_ready(game))

    async def _flag(self, table: Table) -> bool:
        """A client's clock gets nothing back for lag, so it is out as soon as it shows nothing."""
        game = table.game
        clock = game.clock(game.turn, now())
        if game.end or game.turn not in game.terms.polling or not clock or clock.left > 0:
            return False
        with suppress(Refused):
            await table.act(lambda game, at: referee.flag(game, at + MAX_FLAG_GRACE))
        return game.end is not None
