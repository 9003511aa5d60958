"""A server seldom looks for cycles, so ordinary use must leave none."""

import re
import signal
import socket
import sys

from parlor.infra.limits import RATES, RateLimit
from tests.support.club import PATIENCE_S, Club, eventually, play

COUNTING_CYCLES = """
import gc, signal
from parlor.cli import app
signal.signal(signal.SIGUSR1, lambda *_: print("In cycles:", gc.collect(), flush=True))
app()
"""


def in_cycles(club):
    def counts():
        return re.findall(r"In cycles: (\d+)", club.log.read_text())

    earlier = len(counts())
    club.process.send_signal(signal.SIGUSR1)
    return int(eventually(lambda: counts()[earlier:])[0])


def play_and_leave(club, games):
    for _ in range(games):
        white, black = club.friend_game()
        play(white, black, "f3 e5 g4 Qh4")
        for page in ("/", "/api/me", "/api/games", f"/api/games/{white.game}"):
            white.guest.get(page).raise_for_status()
        for path in ("lobby", "concierge", "practice", "drills/colours"):
            club.socket(white.guest, f"/ws/{path}").recv(PATIENCE_S)
        black.socket.socket.shutdown(socket.SHUT_RDWR)
    club.hang_up()
    eventually(lambda: "parlor_sockets 0" in club.get("/metrics").text)


def test_games_pages_and_sockets_leave_no_cycles(tmp_path):
    with Club(tmp_path, command=(sys.executable, "-c", COUNTING_CYCLES)) as club:
        eventually(lambda: club.recogniser == "missing", 60)
        play_and_leave(club, 2)
        in_cycles(club)
        play_and_leave(club, 10)
        assert in_cycles(club) == 0


def test_an_allowance_is_forgotten_once_it_is_full_again():
    limit = RateLimit(1, per_minute=600, what="tries")
    RATES.remove(limit)
    assert [limit.take("Wanda", 1), limit.take("Wanda", 1)] == [True, False]
    eventually(lambda: not limit._allowances)
    assert limit.take("Wanda", 1)
