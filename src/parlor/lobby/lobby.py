"""Who is online, and who is looking for a game. Starting one ends all of its players' other searches."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from parlor.infra.bus import Bus
from parlor.infra.connection import Connection
from parlor.infra.time import date, now
from parlor.lobby.pairing import Waiter
from parlor.play.hall import Hall
from parlor.play.table import Table
from parlor.protocol.lobby import Advert, GameLink, Seeking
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
    def __init__(self, bus: Bus, hall: Hall) -> None:
        self._bus, self._hall = bus, hall
        self._tabs: Counter[str] = Counter()
        self.searches: dict[str, Search] = {}
        self.adverts: dict[str, Posted] = {}
        """Like ``searches``, by player: nobody has two."""
        self.adverts_version = 0
        hall.watch(self._on_table)

    @property
    def online(self) -> int:
        return len(self._tabs)

    @contextmanager
    def present(self, player: str, connection: Connection) -> Iterator[None]:
        self._tabs[player] += 1
        try:
            with self._bus.subscribed(f"player.{player}", connection.send):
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

    def withdraw(self, player: str) -> None:
        self.adverts_version += self.adverts.pop(player, None) is not None

    def drop_deserted_adverts(self) -> None:
        for player, posted in list(self.adverts.items()):
            if player in self._tabs and not posted.take:
                posted.host_seen = now()
            elif now() - posted.host_seen > posted.outlasts:
                self.withdraw(player)

    def keep_apart(self, blocker: str, blocked: str) -> None:
        for player, avoided in ((blocker, blocked), (blocked, blocker)):
            if search := self.searches.get(player):
                search.waiter = replace(search.waiter, avoids=search.waiter.avoids | {avoided})

    def engage(self, *players: str) -> None:
        """Call this before any ``await``, so that nobody else can be given the same players."""
        for player in players:
            self.stop_searching(player)
            self.withdraw(player)

    def in_a_pool_game(self, player: str) -> bool:
        games = (table.game for table, _ in self._hall.tables_of(player))
        return any(game.terms.origin == "pool" and game.end is None for game in games)

    def _on_table(self, table: Table) -> None:
        """Sitting down to any new game, a rematch or the computer's too, is the end of looking for one."""
        if not (table.game.started or table.game.end or table.game.terms.polling):
            self.engage(
                *(
                    player
                    for color, player in table.pairing.ids.items()
                    if not table.presence.is_away(color)
                )
            )

    async def start(
        self,
        player: str,
        opponent: str,
        color: Color | Literal["random"],
        terms: Terms,
        game: str | None = None,
    ) -> GameLink:
        self.engage(player, opponent)
        link = GameLink(game=await self._hall.open(player, opponent, color, terms, game))
        for seated in (player, opponent):
            self.tell(seated, link)
        return link
