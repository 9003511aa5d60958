"""Every page, route, socket message and command, timed in a usual club and in one ten times its size."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from benchmarks.cases import hold_to
from benchmarks.interfaces import commands, gamchess, inventory, outside, routes, sockets
from benchmarks.interfaces.scene import Scene, staged
from tests.support.services import Services

Errand = Callable[[Scene], None]

_ROUNDS = 5
_ROUNDS_OF_COMMANDS = 3
_NOTICEABLE_MS = 5
_BY_HTTP = (
    *(routes.read, routes.arrange_games, routes.administer, routes.keep_an_account),
    *(outside.sign_in, outside.play_on_lichess),
    *(gamchess.look_around, gamchess.find_a_game, gamchess.relay, gamchess.link_lichess),
)
_BY_SOCKET = (sockets.play, sockets.wait_for_a_game, sockets.host_a_room, sockets.practise)
# Their work is the member's whole archive, or the whole club, so ten times the size may take ten times as long.
_WHOLE = {
    *("GET /api/me/data", "POST /api/me/delete", "GET /api/games.pgn", "POST /api/imports"),
    "GET /api/arenas/{arena}/results.csv",
    *("parlor backup", "parlor restore", "parlor move-to-postgres", "parlor import"),
}


def in_turn(scenes: Sequence[Scene], errands: Sequence[Errand], rounds: int) -> None:
    """Each club straight after the other, so that a noisy moment slows both."""
    for errand, _, scene in product(errands, range(rounds), scenes):
        errand(scene)


def measure(*scenes: Scene) -> None:
    in_turn(scenes, _BY_HTTP + _BY_SOCKET, _ROUNDS)
    for scene in scenes:
        scene.club.hang_up()
    with Services() as services:
        needing = [partial(one, services=services) for one in (commands.copy, commands.start)]
        in_turn(scenes, [commands.ask, commands.administer, *needing], _ROUNDS_OF_COMMANDS)


def main() -> None:
    with staged(1) as small, staged(10) as big:
        every = inventory.interfaces(big.club.settings)
        measure(small, big)
    usual, large = small.watch.medians(), big.watch.medians()
    for row in sorted(large, key=large.__getitem__, reverse=True):
        print(f"{usual[row]:8.1f} {large[row]:8.1f} ms  {row}")
    untimed = sorted(every - big.watch.interfaces())
    print(f"{len(every) - len(untimed)} of {len(every)} interfaces were timed.")
    for name in untimed:
        print(f"Not timed: {name}")
    targets = {"Pages, routes, socket messages and commands not timed": (float(len(untimed)), 0)}
    growth = {row: large[row] / max(usual[row], _NOTICEABLE_MS) for row in large}
    for kind, rows, most in (
        ("single things", growth.keys() - _WHOLE, 2),
        ("whole archives", _WHOLE, 11),
    ):
        worst = max(rows, key=growth.__getitem__)
        targets[f"Growth at ten times the size, worst of {kind} ({worst})"] = (growth[worst], most)
    hold_to(targets)


if __name__ == "__main__":
    main()
