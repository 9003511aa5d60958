"""A real `parlor serve` on loopback, and players who talk to it as the web client does."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from itertools import count, cycle

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from parlor.infra.settings import Settings
from parlor.infra.storage.place import Place

MODELS = Settings().model_cache.resolve()
PATIENCE_S = 20
PARLOR = (sys.executable, "-m", "parlor")
NOWHERE = "http://127.0.0.1:9"


PASSWORD = "correct horse"
_NUMBERS = count(1)


def new_name():
    return f"Member {next(_NUMBERS)}"


def account(browser):
    return browser.get("/api/me").json()["account"]


def farewell(socket):
    """Read to the end, and return how the server closed it."""
    try:
        while True:
            socket.recv(PATIENCE_S)
    except ConnectionClosed as closed:
        return closed.rcvd


def next_of(socket, type, fits=lambda _: True):
    deadline = time.monotonic() + PATIENCE_S
    while (news := json.loads(socket.recv(PATIENCE_S)))["type"] != type or not fits(news):
        assert time.monotonic() < deadline, f"no {type} came"
        if news["type"] == "ping":
            socket.send('{"type": "pong"}')
    return news


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def eventually(condition, seconds=PATIENCE_S):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Server:
    """One process. Without a ``model_dir`` setting it has no speech model, and no hub to get one from."""

    def __init__(self, folder, *arguments, command=PARLOR, env=None, log="server.log", **settings):
        self.folder, self.port = folder, free_port()
        self.data, self.log = folder / "data", folder / log
        self.url = f"{'https' if '--lan' in arguments else 'http'}://127.0.0.1:{self.port}"
        self.command = [
            *command,
            "serve",
            "--port",
            str(self.port),
            "--data",
            self.data,
            *arguments,
        ]
        self.settings = {
            **dict.fromkeys(("hub_url", "lichess_url", "facepunch_url", "steam_url"), NOWHERE),
            "model_cache": folder / "models",
        } | settings
        self.env = {
            name: value for name, value in os.environ.items() if not name.startswith("PARLOR_")
        }
        self.env |= {
            f"PARLOR_{name.upper()}": str(value) for name, value in self.settings.items()
        } | (env or {})

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )

    def start(self):
        self.launch()
        eventually(self.is_up, 60)

    def stop(self):
        self.process.terminate()
        self.thaw()
        self.process.wait(PATIENCE_S)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE_S)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def get(self, path, **options):
        return httpx.get(self.url + path, verify=False, **options)

    @property
    def recogniser(self):
        return self.get("/api/recogniser").json()["status"]

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.get("/health").is_success
        except httpx.TransportError:
            return False


class Worker(Server):
    def __init__(self, folder, **settings):
        super().__init__(folder, log=f"worker-{next(_NUMBERS)}.log", **settings)
        self.command = [*PARLOR, "worker"]

    def launch(self):
        self._earlier = self.log.read_text().count("listening") if self.log.exists() else 0
        super().launch()

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.log.read_text().count("listening") > self._earlier


class Club(Server):
    """With ``services`` it is a cluster, and each new browser goes to the next of its nodes."""

    services = postgres = None
    """Where set, every club is a cluster, or one server on PostgreSQL."""

    def __init__(self, folder, *arguments, services=None, nodes=2, **settings):
        if services := services or self.services:
            settings = services.settings() | settings
        elif self.postgres:
            settings = {"database_url": self.postgres.new_database()} | settings
        super().__init__(folder, *arguments, **settings)
        more = range(1, nodes if services else 1)
        self.others = [Server(folder, *arguments, log=f"node-{n}.log", **settings) for n in more]
        self.place = Place(self.data, settings.get("database_url"))
        self.nodes = [self, *self.others]
        self._next_node, self._open = cycle(self.nodes), ExitStack()

    def __enter__(self):
        for node in self.nodes:
            node.launch()
        for node in self.nodes:
            eventually(node.is_up, 60)
        eventually(
            lambda: self.others == [] or len(self.sql("SELECT id FROM nodes")) == len(self.nodes)
        )
        time.sleep(0.3 * bool(self.others))  # A beat, for each to see the others.
        return self

    def __exit__(self, *_):
        with ExitStack() as stopping:
            stopping.callback(super().__exit__)
            for node in self.others:
                stopping.push(node)
            self._open.close()

    def hang_up(self):
        """Close every browser and socket that has been opened."""
        self._open.close()

    def until_ready(self):
        eventually(lambda: all(node.get("/ready").is_success for node in self.nodes))

    def stranger(self, node=None):
        url = (node or next(self._next_node)).url
        return self._open.enter_context(
            httpx.Client(base_url=url, timeout=PATIENCE_S, verify=False)
        )

    def guest(self, name="Guest", node=None):
        guest = self.stranger(node)
        guest.put("/api/me", json={"name": name}).raise_for_status()
        return guest

    def member(self, browser=None):
        """A new one, whose name is in ``name``."""
        member = browser or self.stranger()
        member.name = new_name()
        member.post(
            "/api/members", json={"name": member.name, "password": PASSWORD}
        ).raise_for_status()
        return member

    def signed_in(self, member, browser=None):
        browser = browser or self.stranger()
        browser.post(
            "/api/sign-in", json={"name": member.name, "password": PASSWORD}
        ).raise_for_status()
        return browser

    def cli(self, *arguments):
        command = [*PARLOR, *arguments, "--data", self.data]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    def sql(self, statement, *values):
        with closing(self.place.connect()) as link:
            if statement.startswith("SELECT"):
                return link.read(statement, values)
            return link.commit([(statement, values)])

    def holder(self, thing):
        """The node that has its lease."""
        [[name]] = eventually(lambda: self.sql("SELECT node FROM leases WHERE thing = ?", thing))
        return next(node for node in self.nodes if name in node.log.read_text())

    def socket(self, guest, path, **options):
        cookies = (
            "; ".join(f"{name}={value}" for name, value in guest.cookies.items()) if guest else ""
        )
        url = str(guest.base_url if guest else self.url).rstrip("/").replace("http", "ws") + path
        return self._open.enter_context(
            connect(
                url,
                additional_headers={"cookie": cookies},
                max_queue=None,
                close_timeout=1,
                **options,
            )
        )

    def sit(self, guest, game):
        return Seat(self.socket(guest, f"/ws/games/{game}"), guest, game)

    def friend_game(self, host=None, friend=None, *, start=True, **choice):
        """White's seat and Black's."""
        host, friend = host or self.guest("Wanda"), friend or self.guest("Boris")
        invite = host.post("/api/invites", json=terms(**choice)).raise_for_status().json()
        game = friend.post(f"/api/invites/{invite['id']}/accept").json()["game"]
        seats = self.sit(host, game), self.sit(friend, game)
        if start:
            get_ready(*seats)
        return seats

    def computer_game(self, level=None, **choice):
        guest = self.guest()
        seat = self.sit(
            guest,
            guest.post(
                "/api/computer-games", params=level and {"level": level}, json=terms(**choice)
            ).json()["game"],
        )
        get_ready(seat)
        return seat


def terms(mode="easy", clock=(600, 0), color="white", **more):
    return {
        "mode": mode,
        "clock": clock and {"base_s": clock[0], "increment_s": clock[1]},
        "color": color,
        **more,
    }


def get_ready(*seats):
    for seat in seats:
        seat.send("ready")
    for seat in seats:
        seat.until(lambda seat=seat: seat.state["clock_runs"])


def play(white, black, moves):
    """Type each move for whoever's turn it is, and wait until both have seen it."""
    for move in moves.split():
        ply = len(white.moves)
        (black if ply % 2 else white).say(move)
        for seat in (white, black):
            seat.until(lambda seat=seat, ply=ply: len(seat.moves) > ply)


class Seat:
    def __init__(self, socket, guest, game):
        self.socket, self.guest, self.game = socket, guest, game
        self.received, self._unread = [], deque()
        self.moves, self.told, self.question, self.live, self.recogniser = [], [], None, False, None
        self._said, self._wait = 0, self.read
        self.snapshot = self.expect("snapshot")

    @property
    def sans(self):
        return " ".join(move["san"] for move in self.moves)

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def say(self, text):
        self._said += 10
        self.send("say", ply=len(self.moves), number=self._said, text=text)

    def read(self, seconds=PATIENCE_S):
        news = json.loads(self.socket.recv(seconds))
        self.received.append(news)
        self._unread.append(news)
        match news["type"]:
            case "ping":
                self.send("pong")
            case "snapshot" | "update":
                assert news["type"] == "snapshot" or news["since"] == self.version
                self.moves = self.moves[: news.get("kept", 0)] + news["moves"]
                self.state, self.version = news["state"], news["version"]
            case "asking":
                self.question = news["question"]
            case "microphone":
                self.live = news["live"]
            case "recogniser":
                self.recogniser = news
        self.told += [line["text"] for line in news.get("news", news.get("lines", []))]

    def keep_reading(self):
        """On a thread, for a test that is busy with a browser for longer than a ping waits."""

        def read():
            with suppress(ConnectionClosed):
                while True:
                    self.read(None)

        self._wait = lambda: time.sleep(0.02)
        threading.Thread(target=read, daemon=True).start()

    def catch_up(self):
        try:
            while True:
                self.read(0)
        except TimeoutError:
            return

    def until(self, condition, seconds=PATIENCE_S):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, str(
                [news for news in self.received if news["type"] != "ping"][-8:]
            )
            self._wait()
        return value

    def expect(self, *types):
        """The next message of such a type that no earlier call has passed."""
        while (
            self.until(lambda: self._unread)
            and (news := self._unread.popleft())["type"] not in types
        ):
            pass
        return news

    def ask(self, text):
        """What these words are answered or refused with."""
        self.catch_up()
        self._unread.clear()
        self.say(text)
        news = self.expect("tell", "refusal")
        return news.get("reason") or " ".join(line["text"] for line in news["lines"])

    def hears(self, text):
        self.until(lambda: any(text in told for told in self.told))

    def result(self):
        result = self.until(lambda: self.state["result"])
        return result["winner"], result["ending"]
