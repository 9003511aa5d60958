"""One live game. It takes commands one at a time: decide, store, and only then publish."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal

from parlor.infra.bus import Bus
from parlor.infra.database import Database, StorageError
from parlor.infra.time import DAY, now
from parlor.infra.workers import PATIENCE_S, Overloaded
from parlor.play import ratings, sights, store, views
from parlor.play.presence import Presence
from parlor.play.store import Pairing
from parlor.protocol.game import Snapshot
from parlor.protocol.sight import Sight
from parlor.protocol.voice import Line, lines
from parlor.rules import referee
from parlor.rules.events import Ended, Event, Moved, Offer, Readied, Rematched
from parlor.rules.game import Game
from parlor.rules.ratings import counts
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import COLORS, Color, Millis, Terms, other

Ruling = Callable[[Game, Millis], list[Event]]
Advisor = Callable[[Game], Awaitable[str]]
"""Gives a good move, as UCI."""
Speech = Literal["idle", "listening", "working"]

UNATTENDED: Millis = DAY
"""How long a game whose clocks stand still waits for its players before it is aborted."""
READY_WITHIN: Millis = 60_000
"""How long a stranger is kept waiting at the ready check."""
_MAX_WAIT_FOR_RECOGNISER: Millis = 30_000
_RETRY: Millis = 1_000
_CORRECTION_NOTICED: Millis = 300
_LONGEST_CORRECTION: Millis = 6_000

log = logging.getLogger(__name__)


def new_id() -> str:
    return secrets.token_urlsafe(9)


def offering(color: Color, kind: Offer) -> Ruling:
    return lambda game, at: referee.offer(game, color, kind, at, new_id())


def answering(color: Color, kind: Offer, *, accept: bool) -> Ruling:
    return lambda game, at: referee.answer(game, color, kind, at, new_id(), accept=accept)


@dataclass(frozen=True)
class House:
    """What all tables share."""

    database: Database
    bus: Bus
    grace: Callable[[Terms, Color], Millis]
    on_change: Callable[["Table"], None]
    open: Callable[[str], Awaitable[object]]
    advisor: Advisor
    rating: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held from reading two ratings to writing them, since a player may end two games at once."""


class Table:
    def __init__(self, pairing: Pairing, game: Game, house: House) -> None:
        self.pairing = pairing
        self.game = game
        self.presence = Presence(
            {c: house.grace(game.terms, c) for c in COLORS if not pairing.players[c].computer}
        )
        self.speech: dict[Color, Speech] = dict.fromkeys(COLORS, "idle")
        """What each player's recogniser is doing, which a flag and a computer's reply wait for."""
        self.reading_back: dict[Color, Millis] = dict.fromkeys(COLORS, 0)
        """How long each player's own move takes to be read to them. Only then can they know of a slip."""
        self.relayed: Attempt | None = None
        """The last move that was passed on to lichess."""
        self._house = house
        self._opened = now()
        self._awaited = game.terms.origin in ("pool", "advert", "table", "arena")
        self._turn = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._checking: asyncio.Task[None] | None = None
        self._closed = False
        self._hint: tuple[str, asyncio.Future[str]] | None = None
        self._set_timer()

    def topic(self, color: Color) -> str:
        return f"game.{self.pairing.game}.{color}"

    def snapshot(self, color: Color, news: list[Line]) -> Snapshot:
        return views.snapshot(self.pairing, self.game, self.presence, color, now(), news)

    def sight(self, you: Color | None) -> Sight:
        return sights.sight(self.pairing, self.game, you, now())

    def time_to_correct(self) -> Millis:
        """How much longer the last move's maker is listened to, at least. Zero once it stands."""
        if (deadline := referee.slip_deadline(self.game)) is None:
            return 0
        left = deadline + self.reading_back[other(self.game.turn)] + _CORRECTION_NOTICED - now()
        # A correction that was begun in time may be finished.
        speaking = self.speech[other(self.game.turn)] != "idle" and -left < _LONGEST_CORRECTION
        return max(left, 50 * speaking)

    async def act(self, ruling: Ruling) -> list[Event]:
        """Raises `Refused` if the rules or the disk do not allow it; then nothing has changed."""
        # Once stored, events must be applied even if whoever asked has gone.
        return await asyncio.shield(self._act(ruling, now()))

    async def ready(self, color: Color) -> None:
        await self.act(lambda game, _: referee.ready(game, color))

    async def answer(self, color: Color, kind: Offer, *, accept: bool) -> None:
        await self.act(answering(color, kind, accept=accept))

    async def hint(self, color: Color) -> str:
        """The engine is asked once for each position, however often the player asks."""
        game, ply, position = self.game, self.game.ply, self.game.board.fen()
        if not referee.allows_hints(game):
            raise Refused("This game has no hints.")
        referee.check_turn(game, color, ply)
        if not self._hint or self._hint[0] != position:
            self._hint = (position, asyncio.ensure_future(self._house.advisor(game)))
        try:
            uci = await asyncio.wait_for(asyncio.shield(self._hint[1]), PATIENCE_S)
        except (Overloaded, TimeoutError):
            self._hint = None
            raise Refused("The computer is too busy to give a hint.") from None
        if position != game.board.fen():
            raise Refused("That hint was for an earlier position.")
        return uci

    async def give_up(self, color: Color) -> None:
        await self.act(
            lambda game, at: (
                referee.abort(game) if referee.can_abort(game) else referee.resign(game, color, at)
            )
        )

    @contextmanager
    def seated(self, color: Color, tab: object) -> Iterator[None]:
        self._come_or_go(self.presence.arrive, color, tab, "Your opponent is here.")
        try:
            yield
        finally:
            self._come_or_go(
                self.presence.leave, color, tab, "Your opponent has lost the connection."
            )

    def hurry(self) -> None:
        """Others want the table that it is on, so it must begin soon."""
        self._awaited = True
        self._set_timer()

    def close(self) -> None:
        """Stop judging time, so that a server going down forfeits nobody."""
        self._closed = True
        self._set_timer()

    async def _act(self, ruling: Ruling, asked: Millis) -> list[Event]:
        async with self._turn:
            game = self.game
            if not (events := ruling(game, asked)):
                return events
            try:
                await self._store(events)
            except StorageError as error:
                log.error("Game %s could not be stored: %s", self.pairing.game, error)
                raise Refused(
                    "That could not be saved, so it has not happened. Try again."
                ) from error
            if isinstance(events[-1], Rematched):
                await self._house.open(events[-1].game)
            for event in events:
                game.apply(event, now())
            if isinstance(events[-1], Readied):
                self.presence.begin_again(now())
            for color in (game.turn, other(game.turn)):
                if self._is_listening(color):
                    self._publish(color, events, views.news(self.pairing, game, color, events))
            self._changed()
            return events

    async def _store(self, events: list[Event]) -> None:
        game, pairing, database, last = self.game, self.pairing, self._house.database, events[-1]
        statements = store.recording(pairing.game, game.version, game.turn, events)
        if isinstance(last, Rematched):
            statements.append(
                store.opening(last.game, pairing.ids["black"], pairing.ids["white"], game.terms)
            )
        if not (isinstance(last, Ended) and counts(game, last)):
            return await database.write(*statements)
        async with self._house.rating:
            changes, rating = await ratings.settle(
                database, pairing.game, pairing.ids, game.terms.mode, last.winner
            )
            await database.write(*statements, *rating)
        pairing.ratings.update(changes)

    def _come_or_go(
        self, step: Callable[[Color, object, Millis], None], color: Color, tab: object, news: str
    ) -> None:
        was_away = self.presence.is_away(color)
        step(color, tab, now())
        if self.presence.everyone:
            self.game.restart_clocks(now())
        if self.presence.is_away(color) != was_away:
            self._publish(other(color), [], lines(news if self.game.playing else None))
        else:
            self._publish(color, [], [])  # The microphone passes from one tab to another.
        self._changed()

    def _is_listening(self, color: Color) -> bool:
        return not self._closed and self._house.bus.is_heard(self.topic(color))

    def _publish(self, color: Color, events: list[Event], news: list[Line]) -> None:
        if not self._is_listening(color):
            return
        # The end lifts the blindfold, and an update holds one move at most.
        whole = sum(isinstance(e, Moved) + 2 * isinstance(e, Ended) for e in events) > 1
        view = (
            self.snapshot(color, news)
            if whole
            else views.update(self.pairing, self.game, self.presence, color, now(), events, news)
        )
        self._house.bus.publish(self.topic(color), view.model_dump_json())

    def _changed(self) -> None:
        self._set_timer()
        self._house.on_change(self)

    def _next_deadline(self) -> tuple[Millis, Ruling] | None:
        game = self.game
        if game.end or self._closed or game.terms.lichess:
            return None
        deadlines: list[tuple[Millis | None, Ruling]] = []
        if game.turn_began is None:
            wait = READY_WITHIN if self._awaited and not game.started else UNATTENDED
            deadlines.append((self._opened + wait, lambda *_: [Ended(None, "aborted")]))
        if (flag := referee.flag_deadline(game)) is not None:
            is_bot = self.pairing.players[game.turn].computer and game.terms.origin == "computer"
            if self.speech[game.turn] == "working" or is_bot:
                flag = min(max(flag, now() + 100), flag + _MAX_WAIT_FOR_RECOGNISER)
            deadlines.append((flag, referee.flag))
        if game.playing:
            deadlines += [
                (self.presence.forfeit_at(color), _abandoned_by(color)) for color in COLORS
            ]
        return min(
            ((at, ruling) for at, ruling in deadlines if at), key=lambda d: d[0], default=None
        )

    def _set_timer(self, at_least: Millis = 0) -> None:
        if self._timer:
            self._timer.cancel()
        if deadline := self._next_deadline():
            delay = max(deadline[0] - now(), at_least, 1) / 1_000
            self._timer = asyncio.get_running_loop().call_later(delay, self._begin_check)

    def _begin_check(self) -> None:
        self._checking = asyncio.create_task(self._check_deadline())

    async def _check_deadline(self) -> None:
        def ruling(game: Game, _: Millis) -> list[Event]:
            deadline = self._next_deadline()
            return deadline[1](game, now()) if deadline and deadline[0] <= now() else []

        with suppress(Refused):
            await self.act(ruling)
            return self._set_timer()
        self._set_timer(_RETRY)


def _abandoned_by(color: Color) -> Ruling:
    return lambda game, at: referee.abandon(game, color, at)
