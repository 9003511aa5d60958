"""People in a room who are scripts. Each reads its socket on a thread, as a page would."""

import cmath
import json
import math
import threading
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.support.club import eventually, terms

STEP_S = 0.1


def open_room(host, **settings):
    return host.post("/api/rooms", json={"name": "The club room", **settings}).json()["id"]


class Visitor:
    def __init__(self, club, browser, room):
        self.club, self.browser = club, browser
        self.socket = club.socket(browser, f"/ws/rooms/{room}")
        self.received, self.people, self.tables = [], {}, {}
        self.room = self.farewell = None
        threading.Thread(target=self._read, daemon=True).start()
        eventually(lambda: self.room or self.farewell)

    def _read(self):
        try:
            while True:
                self._take(json.loads(self.socket.recv()))
        except ConnectionClosed as closed:
            self.farewell = closed.rcvd

    def _take(self, news):
        match news["type"]:
            case "ping":
                return self.send("pong")
            case "room":
                self.people = {person["number"]: person for person in news["people"]}
                self.tables = {table["number"]: table for table in news["tables"]}
                self.number = news["you"]
                self.at, self.room = _point(self.me["place"]), news
            case "person":
                self.people[news["number"]] = news
                self.at = _point(news["place"]) if news["number"] == self.number else self.at
            case "left":
                del self.people[news["person"]]
            case "table":
                self.tables[news["number"]] = news
        self.received.append(news)

    @property
    def me(self):
        return self.people[self.number]

    def send(self, type, **fields):
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps({"type": type, **fields}))

    def got(self, type):
        return [news for news in self.received if news["type"] == type]

    def is_refused(self, reason):
        eventually(lambda: any(reason in news["reason"] for news in self.got("refusal")))

    def step(self, to):
        self.at, at = to, int(time.monotonic() * 1_000)
        self.send("step", x=round(to.real), z=round(to.imag), heading=0, at=at)

    def route_to(self, table):
        """Steps round the outside of the ring, and between two tables to the side of this one."""
        plan = self.room["plan"]
        middle, stride = _point(plan["tables"][table - 1]["middle"]), plan["speed"] * STEP_S
        outer, beside = abs(middle) + 160, middle * cmath.rect(1, 75 / abs(middle))
        turn = cmath.phase(beside / self.at)
        corners = [cmath.rect(outer, cmath.phase(self.at) + turn * n / 12) for n in range(13)]
        here = self.at
        for corner in [*corners, beside]:
            steps = math.ceil(abs(corner - here) / stride)
            yield from (here + (corner - here) * (n + 1) / steps for n in range(steps))
            here = corner

    def walk_to(self, table):
        for place in list(self.route_to(table)):
            time.sleep(abs(place - self.at) / self.room["plan"]["speed"] / 1.1)
            self.step(place)

    def sit(self, table, color):
        self.walk_to(table)
        self.send("sit", table=table, color=color)
        eventually(lambda: self.me["chair"])

    def sight(self, table):
        return self.tables[table]["sight"]


def _point(place):
    return complex(place["x"], place["z"])


def together(*jobs):
    threads = [threading.Thread(target=job) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def agree(white, black, **choice):
    """The seats of the game that two who sit opposite each other then get."""
    table = white.me["chair"]["table"]
    earlier = (white.sight(table) or {}).get("game")
    white.send("propose", choice=terms(**choice))
    eventually(lambda: black.tables[table]["proposal"])
    black.send("propose", choice=black.tables[table]["proposal"]["choice"])
    eventually(lambda: (white.sight(table) or {"game": earlier})["game"] != earlier)
    return [one.club.sit(one.browser, white.sight(table)["game"]) for one in (white, black)]
