"""A running club of a given size, with every outside service turned on and stood in for."""

import random
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx

from benchmarks.club import fill, random_game
from benchmarks.interfaces.stopwatch import Stopwatch
from parlor.accounts.door import new_player
from parlor.archive.sheet import ROSTER, Sheet, as_pgn
from parlor.hearing.encoder_file import ENCODER
from parlor.infra import lan
from parlor.infra.settings import Settings
from parlor.play import store
from parlor.rules import referee
from parlor.rules.game import Game
from parlor.rules.terms import Terms
from parlor.speaking import voice
from tests.support.arena import create_arena
from tests.support.club import MODELS, PASSWORD, Club, eventually
from tests.support.gambit import Gambit, facepunch
from tests.support.identity import services
from tests.support.lichess import Lichess
from tests.support.room import open_room

_LONGER_THAN_A_RUN_S = 3_600


@dataclass(frozen=True)
class Scene:
    club: Any
    scale: int
    providers: Any
    """Steam and Clerk."""
    lichess: Any
    member: httpx.Client
    """The admin, whose archive grows with the club."""
    gambit: Any
    """A gamchess client, whose uploads grow with the club."""
    ids: dict[str, str]
    speech: Path
    """A recording of a command that is understood everywhere."""
    watch: Stopwatch = field(default_factory=Stopwatch)


def new_name() -> str:
    """The names that the tests give are taken, by the members who fill the club."""
    return f"Newcomer {secrets.token_hex(3)}"


def newcomer(scene: Scene, name: str) -> httpx.Client:
    browser: httpx.Client = scene.club.stranger()
    browser.post("/api/members", json={"name": name, "password": PASSWORD}).raise_for_status()
    return browser


def pgn(games: int) -> str:
    """The same moves in a club of any size, under tags that make each a new game."""
    rng = random.Random(0)
    lines = [[(san, None) for san in random_game(rng)] for _ in range(20)]
    tags = (ROSTER | {"White": "Measured", "Round": secrets.token_hex(8)} for _ in range(games))
    return "".join(as_pgn(Sheet(one, list(lines[n % len(lines)]))) for n, one in enumerate(tags))


def upload(steam_id: str) -> dict[str, str]:
    game = {"client_game_id": str(uuid4()), "pgn": "1. f3 e5 2. g4 Qh4# 0-1", "result": "0-1"}
    return game | {"white_steam_id": steam_id}


def _furnish(club: Any, member: httpx.Client, scale: int) -> dict[str, str]:
    member.post("/api/members", json={"name": "Measured", "password": PASSWORD}).raise_for_status()
    fill(club.folder, 300 * scale, 5_000 * scale)
    club.sql("UPDATE players SET admin = TRUE WHERE name = 'Measured'")
    member.post("/api/imports", content=pgn(100 * scale)).raise_for_status()
    ids = {"arena": create_arena(member), "room": open_room(member, public=True)}
    with closing(club.place.connect()) as link:
        for number in range(30 * scale):
            (white, one), (black, two) = new_player("Guest"), new_player("Guest")
            game, terms = f"live{number}", Terms("easy", None, watchable=True)
            opening = store.opening(game, white, black, terms)
            # A game is listed only once it has begun.
            beginning = store.recording(game, 0, "white", referee.both_ready(Game(terms)))
            entering = (
                "INSERT INTO arena_entrants VALUES (?, ?, 1200, FALSE)",
                (ids["arena"], white),
            )
            link.commit([one, two, opening, *beginning, entering])
    lan.certify(club.data, [IPv4Address("127.0.0.1")])
    club.stop()
    club.start()
    eventually(lambda: club.recogniser == "ready", 60)
    return ids | {"game": member.get("/api/games?mode=imported").json()["games"][0]["id"]}


@contextmanager
def staged(scale: int) -> Iterator[Scene]:
    for file in (ENCODER, *voice.FILES):
        file.obtain(Settings())
    with ExitStack() as stack:
        enter = stack.enter_context
        folder = Path(enter(tempfile.TemporaryDirectory()))
        providers, lichess = enter(services()), enter(Lichess().running())
        settings = providers.settings | enter(facepunch()).settings | {"lichess_url": lichess.url}
        # Nobody sits at the live games, and they must not end for that.
        club = enter(Club(folder, model_dir=MODELS, grace_s=_LONGER_THAN_A_RUN_S, **settings))
        ids, gambit = _furnish(club, member := club.stranger(), scale), Gambit(club)
        for _ in range(50 * scale):
            gambit("POST /games", upload(gambit.id))
        spoken = member.post("/api/speech", json={"text": "Speak slower."}).raise_for_status()
        (speech := folder / "speech.wav").write_bytes(spoken.content)
        yield Scene(club, scale, providers, lichess, member, gambit, ids, speech)
