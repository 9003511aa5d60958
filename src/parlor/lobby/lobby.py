"""Who is online, and who is looking for a game. Starting one ends all of its players' other searches."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from parlor.infra.bus import Bus
from parlor.infra.cluster import Cluster
from parlor.infra.connection import Connection
from parlor.infra.database import Database
from parlor.infra.time import date, now
from parlor.lobby.pairing import Waiter
from parlor.play import store
from parlor.play.hall import Hall
from parlor.play.table import Table
from parlor.protocol.lobby import Advert, Advertising, GameLink, Seeking
from parlor.protocol.message import Message
from parlor.rules.terms import Color, Millis, Terms

_ADVERT_OUTLASTS_ITS_HOST: Millis = 15_000
"""Long enough to reload a page."""


@dataclass
class Search:
    waiter: Waiter
    member: bool
    connection: Connection
    """The tab that is waiting. The search ends with it."""
    watchable: bool
    offers_made: int = 0


@dataclass
class Posted:
    advert: Advert
    host_seen: Millis = field(default_factory=now)
    at: int = field(default_factory=date)
    outlasts: Millis = _ADVERT_OUTLASTS_ITS_HOST
    take: Callable[[str], Awaitable[GameLink]] | None = None
    """What starts a game with its host, if they are not in a browser."""
    listed: bool = True
    """Whether a browser can play it."""


class Lobby:
    """One node holds it for the whole club. The others' stay empty."""

    def __init__(self, database: Database, bus: Bus, cluster: Cluster, hall: Hall) -> None:
        self._database, self._bus, self._cluster, self._hall = database, bus, cluster, hall
        self._tabs: Counter[str] = Counter()
        self.searches: dict[str, Search] = {}
        self.adverts: dict[str, Posted] = {}
        """Like ``searches``, by player: nobody has two."""
        self._opened_at = self.adverts_version = date()
        self._sitting_down = cluster.share(self._on_sitting_down)
        hall.watch(self._on_table)
        cluster.keep("lobby", lambda _: True)

    async def come_to(self) -> None:
        await self._cluster.come_to("lobby")

    @property
    def online(self) -> int:
        return len(self._tabs)

    @contextmanager
    def present(self, player: str, connection: Connection) -> Iterator[None]:
        self._tabs[player] += 1
        try:
            with self._bus.subscribed(f"player.{player}", connection.send):
                connection.send(self._advertising(player))
                yield
        finally:
            self._tabs[player] -= 1
            if not self._tabs[player]:
                del self._tabs[player]
            if (search := self.searches.get(player)) and search.connection is connection:
                del self.searches[player]

    def tell(self, player: str, message: Message) -> None:
        self._bus.publish(f"player.{player}", message.model_dump_json())

    def stop_searching(self, player: str) -> None:
        if search := self.searches.pop(player, None):
            search.connection.send(Seeking(pools=[]))

    def host_of(self, advert: str) -> str | None:
        return next(
            (host for host, posted in self.adverts.items() if posted.advert.id == advert), None
        )

    def post(self, player: str, posted: Posted) -> None:
        self.adverts.pop(player, None)  # So that they stay in the order in which they came.
        self.adverts[player] = posted
        self.adverts_version += 1
        self.tell(player, self._advertising(player))

    def _advertising(self, player: str) -> Advertising:
        posted = self.adverts.get(player)
        choice = posted.advert.choice if posted and not posted.take else None
        return Advertising(choice=choice, opened_at=self._opened_at)

    def withdraw(self, player: str) -> None:
        if self.adverts.pop(player, None):
            self.adverts_version += 1
            self.tell(player, self._advertising(player))

    def drop_deserted_adverts(self) -> None:
        for player, posted in list(self.adverts.items()):
            if player in self._tabs and not posted.take:
                posted.host_seen = now()
            elif now() - posted.host_seen > posted.outlasts:
                self.withdraw(player)

    def engage(self, *players: str) -> None:
        """Call this before any ``await``, so that nobody else can be given the same players."""
        for player in players:
            self.stop_searching(player)
            self.withdraw(player)

    async def in_a_pool_game(self, player: str) -> bool:
        games = await store.live_games_of(self._database, player)
        return any(terms.origin == "pool" for terms in games.values())

    def _on_table(self, table: Table) -> None:
        """Sitting down to any new game, a rematch or the computer's too, is the end of looking for one."""
        if not (table.game.started or table.game.end or table.game.terms.polling):
            ids = table.pairing.ids
            if players := [ids[color] for color in ids if not table.presence.is_away(color)]:
                self.engage(*players)
                self._sitting_down.tell_others(players)

    async def _on_sitting_down(self, players: list[str]) -> None:
        self.engage(*players)

    async def start(
        self,
        player: str,
        opponent: str,
        color: Color | Literal["random"],
        terms: Terms,
        game: str | None = None,
    ) -> GameLink:
        self.engage(player, opponent)
        link = GameLink(
            game=await self._hall.open(player, opponent, color, terms, game, anywhere=True)
        )
        for seated in (player, opponent):
            self.tell(seated, link)
        return link
