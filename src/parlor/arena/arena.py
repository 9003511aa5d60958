"""One arena as it runs: who is waiting for a game, and what each open page is told."""

from collections.abc import Collection
from dataclasses import dataclass

from parlor.arena.field import Entrant, Field
from parlor.arena.pairing import Idle, pair
from parlor.arena.store import Record
from parlor.infra.connection import Connection
from parlor.infra.identity import Visitor
from parlor.infra.time import date, now
from parlor.protocol.arena import Stage, Standings, Yours
from parlor.rules.terms import Millis

REST: Millis = 6_000
"""Long enough to hear a result before the next game begins."""
_RESTLESS: Millis = 30_000
_SHOWN = 50


@dataclass(eq=False)
class Page:
    connection: Connection
    visitor: Visitor | None
    url: str
    avoids: Collection[str] = ()
    shown: Yours | None = None


class Arena:
    def __init__(self, record: Record, field: Field) -> None:
        self.record, self.field = record, field
        self.pages: set[Page] = set()
        self.playing: dict[str, Page] = {}
        """Who wants to be paired, and the one page of theirs that is taken to the game."""
        self.rested_at: dict[str, Millis] = {}
        self.stale = False
        self._stage: Stage = record.stage

    def pairs(self, busy: set[str]) -> list[tuple[Idle, Idle]]:
        """``busy`` are in some game, of this arena or not."""
        if self.record.stage != "running":
            return []
        moment = now()
        idle = [
            Idle(
                one.player,
                one.rank,
                since,
                one.last_opponent,
                one.run,
                page.avoids,
                moment - since > _RESTLESS,
            )
            for one in self.field.ranked()
            if (page := self.playing.get(one.player)) and not (one.game or one.player in busy)
            if (since := self.rested_at.get(one.player, 0)) <= moment
        ]
        entrants = self.field.entrants
        return pair(idle, sum(bool(entrants[one].game) or one not in busy for one in self.playing))

    def show_changes(self) -> None:
        if self.stale or self._stage != self.record.stage:
            self.stale, self._stage = False, self.record.stage
            self.show(*self.pages)

    def show(self, *pages: Page) -> None:
        record, ranked, texts = self.record, self.field.ranked(), dict[str, str]()
        until = record.settings.starts_at if record.stage == "waiting" else record.ends_at
        standings = Standings(
            settings=record.settings,
            url="",
            stage=record.stage,
            left_ms=max(0, until - date()),
            entrants=len(ranked),
            top=[entrant.standing() for entrant in ranked[:_SHOWN]],
            leading=next((entrant.game for entrant in ranked if entrant.game), None),
        )
        for page in pages:
            if (yours := self._yours(page)) != page.shown:
                page.shown = yours
                page.connection.send(yours)
            if page.url not in texts:
                texts[page.url] = standings.model_copy(update={"url": page.url}).model_dump_json()
            page.connection.send(texts[page.url])

    def may_cancel(self, visitor: Visitor | None) -> bool:
        return bool(
            visitor
            and (visitor.admin or (visitor.id == self.record.organiser and not self.field.games))
        )

    def _yours(self, page: Page) -> Yours:
        entrant: Entrant | None = self.field.entrants.get(page.visitor.id) if page.visitor else None
        if entrant is None or (entrant.withdrawn and not entrant.last_opponent):
            return Yours(
                state="out", standing=None, game=None, may_cancel=self.may_cancel(page.visitor)
            )
        playing = self.playing.get(entrant.player) is page
        return Yours(
            state="withdrawn" if entrant.withdrawn else "playing" if playing else "paused",
            standing=entrant.standing(),
            game=entrant.game,
            may_cancel=self.may_cancel(page.visitor),
        )
