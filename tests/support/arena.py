"""Entrants who are scripts."""

import json

from tests.support.club import next_of


def create_arena(organiser, **settings):
    usual = {
        "name": "Evening",
        "mode": "easy",
        "clock": {"base_s": 300, "increment_s": 2},
        "starts_at": 0,
        "length_s": 600,
    }
    return organiser.post("/api/arenas", json=usual | settings).raise_for_status().json()["id"]


class Entrant:
    def __init__(self, club, browser, arena):
        self.club, self.browser, self.arena = club, browser, arena
        self.socket = club.socket(browser, f"/ws/arenas/{arena}")

    def enter(self, state="playing"):
        self.socket.send(json.dumps({"type": "enter", "state": state}))
        return self

    def yours(self, fits):
        return next_of(self.socket, "yours", fits)

    def standings(self, fits=lambda _: True):
        return next_of(self.socket, "standings", fits)

    def sit(self):
        seat = self.club.sit(self.browser, self.yours(lambda yours: yours["game"])["game"])
        seat.until(lambda: seat.state["first_move_in_ms"] is not None or seat.moves)
        return seat


def by_color(*seats):
    return sorted(seats, key=lambda seat: seat.snapshot["you"], reverse=True)
