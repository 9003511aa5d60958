"""What will end a game next if nobody does anything, and when."""

from collections.abc import Callable

from parlor.infra.time import now
from parlor.play.presence import Presence
from parlor.rules import referee
from parlor.rules.events import Ended, Event
from parlor.rules.game import Game
from parlor.rules.terms import COLORS, Color, Millis

Ruling = Callable[[Game, Millis], list[Event]]

_MAX_WAIT_FOR_A_WORKER: Millis = 30_000


def next_deadline(
    game: Game, presence: Presence, abort_at: Millis, *, worker_is_busy: bool
) -> tuple[Millis, Ruling] | None:
    """``abort_at`` counts while the clocks stand still. A flag waits for a recogniser or an engine."""
    if game.end or game.terms.lichess:
        return None
    deadlines: list[tuple[Millis | None, Ruling]] = []
    if game.turn_began is None:
        deadlines.append((abort_at, lambda *_: [Ended(None, "aborted")]))
    if (flag := referee.flag_deadline(game)) is not None:
        if worker_is_busy:
            flag = min(max(flag, now() + 100), flag + _MAX_WAIT_FOR_A_WORKER)
        deadlines.append((flag, referee.flag))
    if game.playing:
        deadlines += [(presence.forfeit_at(color), _abandoned_by(color)) for color in COLORS]
    return min(((at, ruling) for at, ruling in deadlines if at), key=lambda d: d[0], default=None)


def _abandoned_by(color: Color) -> Ruling:
    return lambda game, at: referee.abandon(game, color, at)
