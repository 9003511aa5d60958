"""Runs every arena: lets players in, starts their games and takes down the results."""

import asyncio
import logging

from pydantic import TypeAdapter

from parlor.arena import store
from parlor.arena.arena import REST, Arena, Page
from parlor.arena.field import Entrant
from parlor.infra.bus import Bus
from parlor.infra.chores import every
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database, StorageError
from parlor.infra.identity import Visitor
from parlor.infra.limits import Allowance
from parlor.infra.members import avoiding
from parlor.infra.time import now
from parlor.play import ratings
from parlor.play.hall import Hall
from parlor.play.table import new_id
from parlor.protocol.arena import ArenaRequest, Enter
from parlor.protocol.message import Refusal
from parlor.rules import referee
from parlor.rules.referee import Refused
from parlor.rules.terms import Terms, TimeControl, other

MAX_ENTRANTS = 2_000
_PAIR_EVERY_S = 1
_REQUESTS: TypeAdapter[ArenaRequest] = TypeAdapter(ArenaRequest)

log = logging.getLogger(__name__)


class Director:
    def __init__(self, database: Database, bus: Bus, cluster: Cluster, hall: Hall) -> None:
        self._database, self._bus, self._cluster, self._hall = database, bus, cluster, hall
        self.arenas: dict[str, Arena] = {}
        """Those that this node holds: somebody is looking at them, or their games are being played."""
        self._loading = asyncio.Lock()
        cluster.keep("arena", self.arenas.__contains__)

    async def come_to(self, arena: str) -> None:
        await self._cluster.come_to(f"arena.{arena}")

    async def arena(self, arena: str) -> Arena | None:
        async with self._loading:
            if arena not in self.arenas and (found := await store.load(self._database, arena)):
                self.arenas[arena] = Arena(*found)
        return self.arenas.get(arena)

    async def keep_pairing(self) -> None:
        await every(_PAIR_EVERY_S, self._go_round)

    async def _go_round(self) -> None:
        for arena in list(self.arenas.values()):
            await self.take_down_results(arena)
            if len(arena.playing) > 1 and arena.record.stage == "running":
                pairs = arena.pairs(await self._hall.busy(arena.playing))
                await asyncio.gather(*(self._start(arena, w.player, b.player) for w, b in pairs))
            arena.show_changes()
            if not (arena.pages or arena.field.live):
                self.arenas.pop(arena.record.id, None)

    def rename(self, old: str, new: str, name: str) -> None:
        """After a guest has signed in as the member ``new``, or a player has been deleted."""
        for arena in self.arenas.values():
            entrants = arena.field.entrants
            if old in entrants and (old == new or new not in entrants):
                entrant = entrants[new] = entrants.pop(old)
                entrant.player, entrant.name, arena.stale = new, name, True
                arena.playing.pop(old, None)

    async def attend(self, arena: Arena, page: Page) -> None:
        player = page.visitor.id if page.visitor else ""
        arena.pages.add(page)
        try:
            async with avoiding(self._database, self._bus, player) as page.avoids:
                await self._serve(arena, page)
        finally:
            arena.pages.remove(page)
            if arena.playing.get(player) is page:
                del arena.playing[player]

    async def _serve(self, arena: Arena, page: Page) -> None:
        visitor, fuss = page.visitor, Allowance(10, per_second=1)
        arena.show(page)
        async for request in page.connection.requests(_REQUESTS):
            try:
                if not (visitor and isinstance(request, Enter)):
                    raise Refused("Choose a name or sign in, and then join.")
                if not fuss.take():
                    raise Refused("That is a lot at once. Wait a moment.")
                await self._enter(arena, page, visitor, request)
            except (Refused, StorageError) as refusal:
                saved = isinstance(refusal, Refused)
                page.connection.send(
                    Refusal(reason=str(refusal) if saved else "That could not be saved.")
                )
                page.shown = None
            arena.show(page)

    async def _enter(self, arena: Arena, page: Page, visitor: Visitor, asked: Enter) -> None:
        record, entrants, player = arena.record, arena.field.entrants, visitor.id
        if record.stage == "finished":
            raise Refused("This arena is over.")
        if asked.state != "playing" and player not in entrants:
            raise Refused("You are not in this arena.")
        if record.settings.rated and not visitor.member:
            raise Refused("A rated arena is for members. Joining the club keeps your games.")
        if player not in entrants and len(entrants) >= MAX_ENTRANTS:
            raise Refused("This arena is full.")
        rating = round(
            (await ratings.current(self._database, player, record.settings.mode))[0].value
        )
        withdrawn = asked.state == "withdrawn"
        await self._database.write(store.entering(record.id, player, rating, withdrawn=withdrawn))
        entrant = entrants.setdefault(player, Entrant(player, visitor.name, rating))
        entrant.name, entrant.withdrawn, arena.stale = visitor.name, withdrawn, True
        if asked.state == "playing":
            arena.playing[player] = page
            arena.rested_at[player] = max(now(), arena.rested_at.get(player, 0))
        else:
            arena.playing.pop(player, None)

    async def _start(self, arena: Arena, white: str, black: str) -> None:
        record, game = arena.record, new_id()
        settings = record.settings
        terms = Terms(
            settings.mode,
            TimeControl(settings.clock.base_s, settings.clock.increment_s),
            rated=settings.rated,
            origin="arena",
            watchable=True,
            arena=record.id,
            first_move_s=settings.first_move_s,
            berserk=settings.berserk,
            unlisted=not settings.listed,
        )
        try:
            await self._hall.open(
                white, black, "white", terms, game, store.pairing(record.id, game, white, black)
            )
            arena.field.begin(game, white, black)
            arena.stale = True
            if table := await self._hall.table(game):
                await table.act(lambda game, _: referee.both_ready(game))
        except (StorageError, Refused) as error:
            log.error("An arena game could not be started: %s", error)

    async def take_down_results(self, arena: Arena) -> None:
        """From the database, since a game can end on any node."""
        if not arena.field.live:
            return
        for game, outcome in (await store.score(self._database, arena.record)).items():
            if game not in arena.field.live:
                continue
            sides, arena.stale = arena.field.finish(game, outcome), True
            for entrant in sides.values():
                arena.rested_at[entrant.player] = now() + REST
            if outcome.no_show and outcome.winner:
                # Or somebody who has walked away would hand a win to everybody in turn.
                arena.playing.pop(sides[other(outcome.winner)].player, None)
