"""One table in a room: who sits at it, what they have proposed, and the game that is on it."""

from dataclasses import dataclass, field

from parlor.play.showing import Showing
from parlor.protocol.room import Proposal, RoomTable
from parlor.room.guest import Guest
from parlor.rules.terms import Color, other


@dataclass(eq=False)
class Furniture:
    number: int
    sitters: dict[Color, Guest] = field(default_factory=dict)
    proposal: Proposal | None = None
    table: Showing | None = None
    """A finished game stays for as long as one of its players does."""
    twin: Showing | None = None
    """Two who play each other on lichess have a copy each. This is the second."""
    expects_lichess: bool = False

    @property
    def live(self) -> Showing | None:
        return self.table if self.table and self.table.game.end is None else None

    @property
    def is_deserted(self) -> bool:
        return not any(self.side_of(guest) for guest in self.sitters.values())

    def copies(self) -> list[Showing]:
        return [table for table in (self.table, self.twin) if table]

    def holds(self, game: str) -> bool:
        return any(table.pairing.game == game for table in self.copies())

    def side_of(self, guest: Guest) -> Color | None:
        return next(
            filter(None, (one.pairing.color_of(guest.visitor.id) for one in self.copies())), None
        )

    def why_not_sit(self, guest: Guest, color: Color) -> str | None:
        if self.sitters.get(color, guest) is not guest:
            return "Somebody is sitting there."
        if self.live and self.side_of(guest) != color:
            return "That chair is kept for a player in the game."
        return None

    def can_take(self, table: Showing, guest: Guest) -> bool:
        """Whether a new game of ``guest``'s would be in nobody's way here."""
        if lichess := table.game.terms.lichess:
            if self.table and self.table.game.terms.lichess == lichess:
                return True
            if self.expects_lichess and not self.live:
                return True
        opposite = guest.chair and self.sitters.get(other(guest.chair.color))
        return not self.live and not (opposite and not table.pairing.color_of(opposite.visitor.id))

    def seen_from(self, side: Color | None) -> RoomTable:
        table = (
            self.twin
            if self.twin and side and not self.twin.pairing.players[side].computer
            else self.table
        )
        sight = table.sight(side) if table else None
        return RoomTable(number=self.number, sight=sight, proposal=self.proposal)
