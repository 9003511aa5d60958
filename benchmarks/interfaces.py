"""Every page, route, socket message and command, timed in a usual club and in one ten times its size."""

import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.cases import hold_to
from benchmarks.club import fill, random_game
from parlor.accounts.door import new_player
from parlor.archive.sheet import ROSTER, Sheet, as_pgn
from parlor.infra.pages import PAGES
from parlor.language.commands import Topic
from parlor.play import store
from parlor.rules.terms import Terms
from tests.support.arena import create_arena
from tests.support.club import MODELS, PASSWORD, Club, eventually, next_of, terms
from tests.support.lichess import Lichess
from tests.support.room import Visitor, open_room

_ROUNDS = 5
_NOTICEABLE_MS = 5
_READS = """me me/data games games?opponent=9&result=won games.pgn games/{game} games/{game}/pgn profile?name=Measured
leaderboard/easy adverts challenges blocks rooms arenas arenas/{arena}/results.csv live-games levels drills help
recogniser tv lichess/link admin/rules admin/players admin/players?name=99"""
# Their work is the member's whole archive, or the whole club, so ten times the size may take ten times as long.
_WHOLE = (
    "me/data",
    "games.pgn",
    "results.csv",
    "parlor backup",
    "parlor restore",
    "parlor import",
    "imports",
)


class Stopwatch:
    def __init__(self) -> None:
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.times[what].append(1_000 * (time.perf_counter() - began))

    def ask(self, browser: Any, line: str, body: object = None, **ids: str) -> Any:
        method, path = line.format(**ids).split(maxsplit=1)
        with self.timing(line):
            answer = browser.request(method, path, json=body).raise_for_status()
        return answer.json() if "json" in answer.headers["content-type"] else None

    def say(self, name: str, socket: Any, answer: str, kind: str, **fields: object) -> Any:
        with self.timing(f"{name} socket: {kind} {fields.get('text', '')}".strip()):
            socket.send(json.dumps({"type": kind, **fields}))
            return next_of(socket, answer)

    def connect(self, club: Any, browser: Any, path: str, first: str, **ids: str) -> Any:
        with self.timing(f"open {path}"):
            next_of(socket := club.socket(browser, path.format(**ids)), first)
        return socket


def pgn(games: int, rng: random.Random) -> str:
    lines = [[(san, None) for san in random_game(rng)] for _ in range(20)]
    return "".join(
        as_pgn(
            Sheet(
                ROSTER | {"White": "Measured", "Round": str(rng.random())}, list(rng.choice(lines))
            )
        )
        for _ in range(games)
    )


def furnish(club: Any, scale: int, rng: random.Random) -> tuple[Any, dict[str, str]]:
    member = club.stranger()
    member.post("/api/members", json={"name": "Measured", "password": PASSWORD}).raise_for_status()
    fill(club.folder, 300 * scale, 5_000 * scale)
    club.sql("UPDATE players SET admin = TRUE WHERE name = 'Measured'")
    member.post("/api/imports", content=pgn(100 * scale, rng)).raise_for_status()
    ids = {"arena": create_arena(member), "room": open_room(member, public=True)}
    with closing(club.place.connect()) as link:
        for number in range(30 * scale):
            (white, one), (black, two) = new_player("Guest"), new_player("Guest")
            opening = store.opening(
                f"live{number}", white, black, Terms("easy", None, watchable=True)
            )
            entering = (
                "INSERT INTO arena_entrants VALUES (?, ?, 1200, FALSE)",
                (ids["arena"], white),
            )
            link.commit([one, two, opening, entering])
    club.stop()
    club.start()
    eventually(lambda: club.recogniser == "ready", 60)
    return member, ids | {"game": member.get("/api/games?mode=imported").json()["games"][0]["id"]}


def use_routes(watch: Stopwatch, club: Any, member: Any, ids: dict[str, str], number: int) -> None:
    own, other = partial(watch.ask, member), partial(watch.ask, browser := club.stranger())
    for path in (
        *PAGES,
        "/health",
        "/ready",
        "/metrics",
        *(f"/api/{read}" for read in _READS.split()),
    ):
        own(f"GET {path}", invite="x", drill="colours", **ids)
    credentials = {"name": f"Newcomer {number}", "password": PASSWORD}
    other("PUT /api/me", {"name": "Guest"})
    other("POST /api/members", credentials)
    other("POST /api/sign-out", {"everywhere": True})
    other("POST /api/sign-in", credentials)
    other("PUT /api/me/password", {"old": PASSWORD, "new": PASSWORD})
    other("PUT /api/me/preferences", {"game": terms()})
    for method in ("PUT", "DELETE"):
        other(f"{method} /api/blocks?name=Measured")
    invite = own("POST /api/invites", terms())["id"]
    other("GET /api/invites/{invite}", invite=invite)
    other("POST /api/invites/{invite}/accept", invite=invite)
    challenge = own("POST /api/challenges", {"name": credentials["name"], "choice": terms()})["id"]
    other("DELETE /api/invites/{invite}", invite=challenge)
    own("DELETE /api/adverts/{advert}", advert=own("POST /api/adverts", terms())["id"])
    other("POST /api/adverts/{advert}/join", advert=own("POST /api/adverts", terms())["id"])
    other("POST /api/computer-games", terms())
    other("POST /api/real-board-games", {"clock": None})
    other("DELETE /api/rooms/{room}", room=other("POST /api/rooms", {"name": "Mine"})["id"])
    with watch.timing("POST /api/arenas"):
        arena = create_arena(browser)
    other("DELETE /api/arenas/{arena}", arena=arena)
    other("POST /api/speech", {"text": f"Knight to F three, move {number}.", "rate": 1.0})
    own(
        "POST /api/tickets/open",
        {"token": own("POST /api/admin/invitations")["url"].partition("#")[2]},
    )
    own("PUT /api/admin/rules", {"invite_only": False, "guests": True})
    own("PUT /api/admin/players/{player}/name", {"name": f"Renamed {number}"}, player="member 7")
    own("PUT /api/admin/players/{player}/ban", {"banned": False}, player="member 7")
    own("POST /api/admin/players/{player}/password-link", player="member 7")
    own(
        "DELETE /api/games/{game}",
        game=member.get("/api/games?mode=imported").json()["games"][-1]["id"],
    )
    other("POST /api/me/delete", {"confirmation": PASSWORD})


def use_sockets(watch: Stopwatch, club: Any, ids: dict[str, str]) -> None:
    one, two = club.guest(), club.guest()
    enter = partial(watch.connect, club, one)
    lobby = enter("/ws/lobby", "crowd")
    for pools in (["easy 5+0"], []):
        watch.say("lobby", lobby, "seeking", "seek", pools=pools)
    white, black = club.friend_game(one, two, mode="board", watchable=True, hints=True)
    game = partial(watch.say, "game", enter("/ws/games/{game}", "snapshot", game=white.game))
    for number, text in enumerate(("where are my knights", "repeat moves", "help", "Qh5")):
        game("tell", "say", ply=0, number=number, text=text)
    game("hint", "command", command="hint")
    game("update", "veil", veil="discs")
    game("update", "move", ply=0, uci="e2e4")
    black.until(lambda: black.moves)
    watch.say("game", black.socket, "update", "say", ply=1, number=1, text="knight to f6")
    gallery = watch.connect(club, club.guest(), "/ws/watch/{game}", "watched", game=white.game)
    watch.say("watch", gallery, "comment", "chat", text="Well played")
    watch.say(
        "arena", enter("/ws/arenas/{arena}", "standings", **ids), "yours", "enter", state="playing"
    )
    with watch.timing("open /ws/rooms/{room}"):
        Visitor(club, two, ids["room"])
    room = partial(watch.say, "room", enter("/ws/rooms/{room}", "room", **ids))
    room("said", "chat", text="Good evening")
    room("refusal", "sit", table=1, color="white")
    for drill in ("colours", "routes", "follow", "mate_in_one", "mate_in_two"):
        watch.say(drill, enter(f"/ws/drills/{drill}", "posed"), "posed", "skip")
    watch.say("practice", enter("/ws/practice", "exercise"), "exercise", "typed", text="Nf3")
    concierge = partial(watch.say, "concierge", enter("/ws/concierge", "recogniser"))
    concierge("microphone", "expect", topics=[Topic.CLUB])
    concierge("errand", "typed", text="play the computer")
    enter("/ws/tv/best", "televised")
    club.hang_up()


def use_commands(watch: Stopwatch, club: Any, scale: int, rng: random.Random) -> None:
    (file := club.folder / "more.pgn").write_text(pgn(100 * scale, rng))
    (club.folder / "restored").mkdir()
    commands: dict[str, Callable[[], str]] = {
        **{
            line: partial(club.cli, *line.split())
            for line in (
                "admin players",
                "admin invite",
                "admin rules",
                "admin unban Measured",
                "migrate --check",
            )
        },
        "import": partial(club.cli, "import", file, "--member", "Measured"),
        "backup": partial(club.cli, "backup", club.folder / "backup"),
        "restore": partial(Club(club.folder / "restored").cli, "restore", club.folder / "backup"),
        "doctor": partial(club.cli, "doctor", "--port", str(club.port)),
    }
    for name, command in commands.items():
        with watch.timing(f"parlor {name}"):
            command()


def measure(scale: int) -> dict[str, float]:
    watch, rng = Stopwatch(), random.Random()
    with (
        tempfile.TemporaryDirectory() as folder,
        Lichess().running() as lichess,
        Club(Path(folder), model_dir=MODELS, lichess_url=lichess.url) as club,
    ):
        member, ids = furnish(club, scale, rng)
        for number in range(_ROUNDS):
            use_routes(watch, club, member, ids, number)
        games = pgn(100 * scale, rng)
        with watch.timing("POST /api/imports"):
            member.post("/api/imports", content=games).raise_for_status()
        use_commands(watch, club, scale, rng)
        for _ in range(_ROUNDS):
            use_sockets(watch, club, ids)
    return {what: statistics.median(times) for what, times in watch.times.items()}


def main() -> None:
    usual, large = measure(1), measure(10)
    for what in sorted(large, key=large.__getitem__, reverse=True):
        print(f"{usual[what]:8.1f} {large[what]:8.1f} ms  {what}")
    growth = {what: large[what] / max(usual[what], _NOTICEABLE_MS) for what in large}
    whole = {what for what in growth if what.endswith(_WHOLE)}
    worst = (max(some, key=growth.__getitem__) for some in (growth.keys() - whole, whole))
    hold_to(
        {
            f"Growth at ten times the size, worst of {kind} ({what})": (growth[what], most)
            for kind, what, most in zip(
                ("single things", "whole archives"), worst, (2, 11), strict=True
            )
        }
    )


if __name__ == "__main__":
    main()
