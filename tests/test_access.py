"""Every route and message, tried by somebody with no right to it. A new one fails here until it is placed."""

import json
import re
from contextlib import suppress
from typing import get_args

import pytest
from fastapi.routing import APIWebSocketRoute
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed

from parlor import app as wiring
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database
from parlor.infra.pages import APP_FILES, PAGES
from parlor.infra.settings import Settings
from parlor.protocol.game import GameRequest
from parlor.protocol.lobby import LobbyRequest
from tests.support.arena import create_arena
from tests.support.club import NOWHERE, Club, farewell, next_of, play, terms
from tests.support.identity import CLERK_KEY
from tests.support.room import open_room

OPTIONS = {
    "steam": True,
    "steam_url": NOWHERE,
    "clerk_publishable_key": CLERK_KEY,
    "clerk_url": NOWHERE,
}
# The ways in, and what says nothing about the club's people.
ALWAYS_OPEN = {
    *(f"GET {page}" for page in (*PAGES, *APP_FILES)),
    *(
        "GET /health",
        "GET /ready",
        "GET /metrics",
        "GET /certificate.crt",
        "GET /api/help",
        "GET /api/recogniser",
        "GET /sign-in/clerk",
    ),
    *(
        "GET /api/me",
        "PUT /api/me",
        "POST /api/members",
        "POST /api/sign-in",
        "POST /api/sign-in/clerk",
    ),
    *(
        "POST /api/tickets/open",
        "POST /api/tickets/password",
        "GET /auth/steam/login",
        "GET /auth/steam/return",
    ),
}
# Unless the club is invite-only.
OPEN_TO_LOOK_AT = {
    *(
        "GET /api/adverts",
        "GET /api/rooms",
        "GET /api/levels",
        "GET /api/live-games",
        "GET /api/move-name",
    ),
    *("GET /api/arenas", "GET /api/arenas/{arena}/results.csv"),
    "GET /api/leaderboard/{mode}",
    *("GET /api/profile", "GET /api/lichess/link", "GET /api/tv"),
    "GET /api/invites/{invite}",
}
SOCKETS = {
    "/ws/games/{game}",
    "/ws/lobby",
    "/ws/practice",
    "/ws/concierge",
    "/ws/drills/{drill}",
    "/ws/rooms/{room}",
    "/ws/watch/{game}",
    "/ws/arenas/{arena}",
}
SAMPLES = {"ply": 2, "uci": "g1f3", "number": 99, "text": "Nf3", "command": "abort", "to": "draw", "yes": True,
           "veil": "none", "finished": True, "final": True, "confidence": 1, "pools": ["easy 5+0"]}  # fmt: skip


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    settings = Settings(data=tmp_path_factory.mktemp("app"), **OPTIONS)
    return wiring.Club(settings, wiring.Staff(settings), Database(settings.place), Cluster()).app


@pytest.fixture(scope="module")
def routes(app):
    return {
        f"{method.upper()} {path}"
        for path, methods in app.openapi()["paths"].items()
        for method in methods
    }


@pytest.fixture
def scene(tmp_path):
    """Two members with a finished game, a live one, a challenge and an advert between them."""
    with Club(tmp_path, **OPTIONS) as club:
        host, friend = club.member(), club.member()
        finished, live = (
            club.friend_game(host, friend),
            club.friend_game(host, friend, mode="board"),
        )
        play(*finished, "f3 e5 g4 Qh4")
        play(*live, "e4 e5")
        ids = {
            "game": finished[0].game,
            "invite": host.post(
                "/api/challenges", json={"name": friend.name, "choice": terms()}
            ).json()["id"],
            "advert": host.post("/api/adverts", json=terms(rated=True)).json()["id"],
            "player": club.sql("SELECT white FROM games")[0][0],
            "room": open_room(host),
            "arena": create_arena(host),
            "mode": "easy",
            "drill": "colours",
        }
        yield club, ids, live[0]


def statuses(browser, routes, ids):
    found = {}
    for route in routes:
        method, path = route.format(**ids).split()
        found[route] = browser.request(method, path, json={}).status_code
    return found


def messages(union):
    for kind in get_args(get_args(union)[0]):
        fields = {
            name: SAMPLES.get(name, field.default) for name, field in kind.model_fields.items()
        }
        yield TypeAdapter(union).validate_python(fields).model_dump_json()


def test_a_stranger_gets_nothing_but_the_ways_in(scene, routes):
    club, ids, _ = scene
    assert routes >= ALWAYS_OPEN | OPEN_TO_LOOK_AT
    private = routes - ALWAYS_OPEN - OPEN_TO_LOOK_AT
    assert statuses(club.stranger(), private, ids) == dict.fromkeys(private, 401)
    guest = club.guest()
    club.cli("admin", "rules", "--invite-only")
    for browser in (club.stranger(), guest):
        assert statuses(browser, routes - ALWAYS_OPEN, ids) == dict.fromkeys(
            routes - ALWAYS_OPEN, 401
        )
        assert {farewell(club.socket(browser, path.format(**ids))).code for path in SOCKETS} == {
            4401
        }


def test_another_player_reaches_nothing_that_has_an_owner_and_nothing_of_the_admins(scene, routes):
    club, ids, live = scene
    owned = {r for r in routes - ALWAYS_OPEN if re.search(r"\{(?!mode)", r) and "/admin/" not in r}
    owned -= {"GET /api/arenas/{arena}/results.csv"}
    admins = {route for route in routes if "/admin/" in route}
    joining = "POST /api/adverts/{advert}/join"
    for browser in (club.member(), club.guest()):
        assert statuses(browser, admins, ids) == dict.fromkeys(admins, 403)
        for game in (ids["game"], live.game, "unknown"):
            assert statuses(browser, owned - {joining}, ids | {"game": game}) == dict.fromkeys(
                owned - {joining}, 404
            )
        assert (
            browser.get(f"/api/games/{ids['game']}").text == browser.get("/api/games/unknown").text
        )
        assert browser.get("/api/games.pgn").text == ""
    assert statuses(club.guest(), [joining], ids) == {joining: 403}


def test_no_message_from_a_stranger_is_acted_on(scene, app):
    def sockets(routes):
        for route in routes:
            yield from [route.path] if isinstance(route, APIWebSocketRoute) else []
            yield from sockets(
                getattr(getattr(route, "original_router", route), "routes", None) or []
            )

    assert set(sockets(app.routes)) == SOCKETS | {
        "/ws/tv/{channel}"
    }  # Refused before it opens: see test_tv.
    club, ids, live = scene
    version = live.version
    for browser in (club.stranger(), club.member()):
        for message in messages(GameRequest):
            socket = club.socket(browser, f"/ws/games/{live.game}")
            with suppress(ConnectionClosed):
                socket.send(message)
                pytest.fail(f"{message} was answered with {socket.recv(10)}")
            assert farewell(socket).code == 4404
    assert club.sit(live.guest, live.game).version == version
    lobby = club.socket(club.stranger(), "/ws/lobby")
    for message in messages(LobbyRequest):
        if json.loads(message)["type"] != "pong":
            lobby.send(message)
            assert "sign in" in next_of(lobby, "refusal")["reason"]
    assert farewell(club.socket(club.stranger(), f"/ws/rooms/{ids['room']}")).code == 4401
    assert farewell(club.socket(club.stranger(), "/ws/drills/colours")).code == 4404
    arena = club.socket(club.stranger(), f"/ws/arenas/{ids['arena']}")
    arena.send('{"type": "enter", "state": "playing"}')
    assert "sign in" in next_of(arena, "refusal")["reason"]
