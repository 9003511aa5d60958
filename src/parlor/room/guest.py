"""One person in a room."""

from dataclasses import dataclass, field

from parlor.infra.connection import Connection
from parlor.infra.identity import Visitor
from parlor.infra.limits import Allowance
from parlor.protocol.players import Player, ShownRating
from parlor.protocol.room import Chair, Person, Place
from parlor.room.floor import SPEED
from parlor.rules.terms import Mode


@dataclass(eq=False)
class Guest:
    number: int
    visitor: Visitor
    connection: Connection
    origin: str
    """The club's address, as links that they pass on should have it."""
    place: Place
    ratings: dict[Mode, ShownRating]
    avoids: set[str]
    muted: bool
    chair: Chair | None = None
    # Steps that a slow line held up arrive together, so two seconds of walking can be saved up.
    stride: Allowance = field(default_factory=lambda: Allowance(2 * SPEED, 1.1 * SPEED))
    breath: Allowance = field(default_factory=lambda: Allowance(8, per_second=0.5))
    """For chat and emotes."""
    fuss: Allowance = field(default_factory=lambda: Allowance(30, per_second=2))
    """For everything else that the whole room is told of."""

    def seen(self, admin: str) -> Person:
        place = self.place
        return Person(
            number=self.number,
            player=Player(name=self.visitor.name, member=self.visitor.member),
            ratings=self.ratings,
            admin=self.visitor.id == admin,
            muted=self.muted,
            place=Place(x=place.x, z=place.z, heading=place.heading),
            chair=self.chair,
        )
