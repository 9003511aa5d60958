"""A game as those who are not playing it need it, whichever node it is being played on."""

from abc import ABC, abstractmethod

from parlor.infra.database import Database
from parlor.infra.time import now
from parlor.play import sights, store
from parlor.play.store import Pairing
from parlor.protocol.sight import Sight
from parlor.rules.game import Game
from parlor.rules.terms import Color


class Showing(ABC):
    def __init__(self, pairing: Pairing, game: Game) -> None:
        self.pairing, self.game = pairing, game

    def sight(self, you: Color | None) -> Sight:
        return sights.sight(self.pairing, self.game, you, now())

    @abstractmethod
    def hurry(self) -> None:
        """Others want the table that it is on, so it must begin soon."""

    async def read_players_again(self, database: Database) -> None:
        """After one has joined the club, signed in, or deleted the game or their account."""
        if found := await store.pairing(database, self.pairing.game):
            self.pairing = found[0]
        else:
            self.pairing.keepers.clear()

    async def _catch_up(self, database: Database) -> None:
        """Apply what is stored and is not known here."""
        game, version = self.game, self.game.version
        events = await store.events(database, self.pairing.game, after=version)
        if events and (game.end or any(event.type == "ended" for event in events)):
            await self.read_players_again(database)
        for event in events[game.version - version :]:
            game.apply(event, now())
