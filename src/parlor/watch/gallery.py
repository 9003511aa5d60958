"""The people watching one game. They hear of each move after its players, and a few at a time."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from parlor.infra.bus import Bus
from parlor.infra.connection import Connection
from parlor.play.table import Table
from parlor.protocol.game import Audience
from parlor.protocol.watch import Comment, Watched
from parlor.rules.terms import COLORS, Color

_PLAYERS_FIRST_S = 0.02
_AT_A_TIME = 6
_BREATH_S = 0.001
_COUNTED_EVERY_S = 2
_COMMENTS_KEPT = 100


@dataclass(eq=False)
class Spectator:
    connection: Connection
    player: str | None
    avoids: set[str]
    version: int = -1
    """Of the game, as they last saw it."""
    comments: int = 0
    """How many have been dealt with, shown or not."""
    viewers: int = -1


class Gallery:
    def __init__(self, table: Table, bus: Bus) -> None:
        self.table, self._bus = table, bus
        self.spectators: set[Spectator] = set()
        self.viewers = 0
        self._comments: deque[tuple[int, str, str]] = deque(maxlen=_COMMENTS_KEPT)
        self._said = self._changes = 0
        self._public: tuple[int, str] = (-1, "")
        self._stale = False
        self._showing: asyncio.Task[None] | None = None
        self._counting: asyncio.TimerHandle | None = None

    @property
    def is_listed(self) -> bool:
        return self.table.game.started and not self.table.game.terms.unlisted

    @property
    def has_comments(self) -> bool:
        return self._said > 0

    def side_of(self, spectator: Spectator) -> Color | None:
        return self.table.pairing.color_of(spectator.player or "")

    @contextmanager
    def watching(self, spectator: Spectator) -> Iterator[None]:
        self.spectators.add(spectator)
        self._show(spectator)
        self._count_soon()
        try:
            yield
        finally:
            self.spectators.remove(spectator)
            self._count_soon()

    def game_changed(self, table: Table) -> None:
        self.table = table
        self._changes += 1
        self._show_soon()

    def comment(self, player: str, comment: Comment) -> None:
        self._said += 1
        self._comments.append((self._said, player, comment.model_dump_json()))
        self._show_soon()

    def _count_soon(self) -> None:
        if self._counting is None:
            self._counting = asyncio.get_running_loop().call_later(_COUNTED_EVERY_S, self._count)

    def _count(self) -> None:
        self._counting = None
        viewers = sum(self.side_of(spectator) is None for spectator in self.spectators)
        if viewers != self.viewers:
            self.viewers = viewers
            for color in COLORS:
                self._bus.publish(
                    self.table.topic(color), Audience(viewers=viewers).model_dump_json()
                )
            self._show_soon()

    def _show_soon(self) -> None:
        self._stale = bool(self.spectators)
        if self._stale and self._showing is None:
            self._showing = asyncio.create_task(self._show_everybody())

    async def _show_everybody(self) -> None:
        while self._stale:
            await asyncio.sleep(_PLAYERS_FIRST_S)
            self._stale = False
            for number, spectator in enumerate(tuple(self.spectators), 1):
                self._show(spectator, shared=True)
                if number % _AT_A_TIME == 0:
                    await asyncio.sleep(_BREATH_S)
        self._showing = None

    def _show(self, spectator: Spectator, *, shared: bool = False) -> None:
        """Whatever they lack. Somebody who has just come needs the clocks as they are now."""
        send, side = spectator.connection.send, self.side_of(spectator)
        if spectator.version != self._changes:
            spectator.version = self._changes
            if shared and not side and self._public[0] != self._changes:
                self._public = (self._changes, self._seen_from(None))
            send(self._public[1] if shared and not side else self._seen_from(side))
        if spectator.viewers != self.viewers:
            spectator.viewers = self.viewers
            send(Audience(viewers=self.viewers))
        if spectator.comments != self._said and (not side or self.table.game.end):
            for number, author, text in self._comments:
                if number > spectator.comments and author not in spectator.avoids:
                    send(text)
            spectator.comments = self._said

    def _seen_from(self, side: Color | None) -> str:
        sight = self.table.sight(side)
        moves = [ply.san for ply in self.table.game.plies] if sight.last else []
        return Watched(sight=sight, moves=moves).model_dump_json()
