"""One live game. It takes commands one at a time: decide, store, and only then publish."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from parlor.infra import metrics
from parlor.infra.bus import Bus
from parlor.infra.chores import see_through
from parlor.infra.connection import Ending
from parlor.infra.database import Database, StorageError, Unavailable
from parlor.infra.time import DAY, now
from parlor.infra.workers import PATIENCE_S, Overloaded
from parlor.play import views
from parlor.play.deadlines import Ruling, next_deadline
from parlor.play.presence import Presence
from parlor.play.record import record
from parlor.play.showing import Showing
from parlor.play.store import Pairing
from parlor.protocol.game import Snapshot
from parlor.protocol.voice import Line, lines
from parlor.rules import referee
from parlor.rules.events import Ended, Event, Moved, Offer, Readied, Rematched
from parlor.rules.game import Game
from parlor.rules.referee import Attempt, Refused
from parlor.rules.terms import COLORS, Color, Millis, Terms, other

Advisor = Callable[[Game], Awaitable[str]]
"""Gives a good move, as UCI."""
Speech = Literal["idle", "listening", "working"]

UNATTENDED: Millis = DAY
"""How long a game whose clocks stand still waits for its players before it is aborted."""
READY_WITHIN: Millis = 60_000
"""How long a stranger is kept waiting at the ready check."""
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
    all_answer: Callable[[], Awaitable[bool]]
    """False while a node has failed, and a player may have been cut off with it."""


class Table(Showing):
    def __init__(self, pairing: Pairing, game: Game, house: House) -> None:
        super().__init__(pairing, game)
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
        self._unsure = False
        """A write has failed in a way that leaves it open whether it was stored."""
        if game.playing:
            self.presence.excuse(now())
        self._set_timer()

    def topic(self, color: Color) -> str:
        return f"game.{self.pairing.game}.{color}"

    def snapshot(self, color: Color, news: list[Line]) -> Snapshot:
        return views.snapshot(self.pairing, self.game, self.presence, color, now(), news)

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
        return await see_through(self._act(ruling, now()))

    async def ready(self, color: Color) -> None:
        await self.act(lambda game, _: referee.ready(game, color))

    async def answer(self, color: Color, kind: Offer, *, accept: bool) -> None:
        await self.act(answering(color, kind, accept=accept))

    async def hint(self, color: Color) -> str:
        """The engine is asked once for each position, however often the player asks."""
        game, ply, position = self.game, self.game.ply, self.game.fen
        if not referee.allows_hints(game):
            raise Refused("This game has no hints.")
        referee.check_turn(game, color, ply)
        if not self._hint or self._hint[0] != position:
            self._hint = (position, asyncio.ensure_future(self._house.advisor(game)))
        try:
            uci = await asyncio.wait_for(see_through(self._hint[1]), PATIENCE_S)
        except (Overloaded, TimeoutError):
            self._hint = None
            raise Refused("The computer is too busy to give a hint.") from None
        if position != game.fen:
            raise Refused("That hint was for an earlier position.")
        return uci

    async def give_up(self, color: Color) -> None:
        await self.act(
            lambda game, at: (
                referee.abort(game) if referee.can_abort(game) else referee.resign(game, color, at)
            )
        )

    @contextmanager
    def seated(
        self, color: Color, tab: object, ending: Callable[[], Ending] = lambda: "left"
    ) -> Iterator[None]:
        was_away = self.presence.is_away(color)
        self.presence.arrive(color, tab, now())
        self._show_presence(color, "Your opponent is here." if was_away else None)
        try:
            yield
        finally:
            self.presence.leave(color, tab, now(), dropped=ending() == "dropped")
            is_away = self.presence.is_away(color)
            if ending() == "cut_off":
                self._interrupt()
            elif dropped := self.presence.dropped_together:
                # One player can bring this about, so it gives nothing back.
                self._interrupt(used_until=dropped)
            self._show_presence(
                color, "Your opponent has lost the connection." if is_away else None
            )

    def make_up_for(self, color: Color, stall: Millis) -> None:
        """Time for which the club kept this player from the game."""
        if color == self.game.turn and not self.game.terms.lichess:
            self.game.give_back(stall, now())
            self.show()

    def hurry(self) -> None:
        self._awaited = True
        self._set_timer()

    def show(self, news: str | None = None) -> None:
        for color in COLORS:
            self._publish(color, [], lines(news))
        self._changed()

    def show_all(self) -> None:
        """An update holds no names."""
        for color in COLORS:
            self._show_whole(color, [])
        self._changed()

    def close(self) -> None:
        """Stop judging time, so that a server going down forfeits nobody."""
        self._closed = True
        self._set_timer()

    async def _act(self, ruling: Ruling, asked: Millis) -> list[Event]:
        async with self._turn:
            game = self.game
            try:
                if self._closed:
                    raise Refused("The club is restarting. Try again in a moment.")
                if self._unsure:
                    await self._make_sure()
                if not (events := ruling(game, asked)):
                    return events
                changes = await record(self._house.database, self.pairing, game, events)
                self.pairing.ratings.update(changes)
            except StorageError as error:
                raise self._failed(error) from error
            if isinstance(events[-1], Rematched):
                with suppress(StorageError):  # Its players will open it.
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

    def _failed(self, error: StorageError) -> Refused:
        log.error("A game could not be stored: %s", error, extra={"game": self.pairing.game})
        metrics.STORAGE_FAILURES.inc()
        if isinstance(error, Unavailable) and not self._unsure:
            self._interrupt()
            self.show("The club cannot save moves just now. The clocks are stopped.")
        self._unsure = True
        self._set_timer()
        return Refused("That could not be saved. Try again.")

    async def _make_sure(self) -> None:
        version, was_stopped = self.game.version, self.game.playing and self.game.turn_began is None
        await self._house.database.check()
        await self._catch_up(self._house.database)
        self._unsure = False
        self._resume()
        for color in COLORS if self.game.version != version else ():
            self._show_whole(color, views.greeting(self.pairing, self.game, color))
        self.show("The club can save moves again." if was_stopped else None)

    def _interrupt(self, used_until: Millis | None = None) -> None:
        """The club has failed its players. The turn begins afresh once they are both here."""
        if self.game.playing and not self.game.terms.lichess:
            self.game.stop_clocks(used_until)
            self.presence.excuse(now())
            self._opened = now()

    def _resume(self) -> None:
        if self.presence.everyone:
            self.game.restart_clocks(now())

    def _show_presence(self, color: Color, news: str | None) -> None:
        was_still = self.game.turn_began is None
        if not self._unsure:
            self._resume()
        if news or was_still != (self.game.turn_began is None):
            self._publish(other(color), [], lines(news if self.game.playing else None))
        if not news:
            self._publish(color, [], [])  # The microphone passes from one tab to another.
        self._changed()

    def _is_listening(self, color: Color) -> bool:
        return not self._closed and self._house.bus.is_heard(self.topic(color))

    def _show_whole(self, color: Color, news: list[Line]) -> None:
        if self._is_listening(color):
            self._house.bus.publish(self.topic(color), self.snapshot(color, news).model_dump_json())

    def _publish(self, color: Color, events: list[Event], news: list[Line]) -> None:
        # The end lifts the blindfold, and an update holds one move at most.
        if sum(isinstance(e, Moved) + 2 * isinstance(e, Ended) for e in events) > 1:
            self._show_whole(color, news)
        elif self._is_listening(color):
            view = views.update(self.pairing, self.game, self.presence, color, now(), events, news)
            self._house.bus.publish(self.topic(color), view.model_dump_json())

    def _changed(self) -> None:
        self._set_timer()
        if not self._closed:
            self._house.on_change(self)

    def _next_deadline(self) -> tuple[Millis, Ruling] | None:
        game = self.game
        if self._closed:
            return None
        if self._unsure:
            return now() + _RETRY, lambda *_: []
        if draw := referee.draw_in_waiting(game):
            return now() + self.time_to_correct(), lambda *_: [draw]
        wait = READY_WITHIN if self._awaited and not game.started else UNATTENDED
        is_bot = self.pairing.players[game.turn].computer and game.terms.origin == "computer"
        busy = is_bot or self.speech[game.turn] == "working"
        return next_deadline(game, self.presence, self._opened + wait, worker_is_busy=busy)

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

        if not await self._house.all_answer() and self.game.playing:
            # A move may be waiting in the node that is silent.
            self._interrupt()
            self._resume()
            self.show()
        with suppress(Refused):
            await self.act(ruling)
            return self._set_timer()
        self._set_timer(_RETRY)
