"""The API for Terry's Gambit, and the pages on which its players link lichess."""

import secrets
from functools import partial
from typing import Any
from uuid import uuid4

import chess
import httpx
from websockets.sync.client import connect

from benchmarks.interfaces.outside import by_steam
from benchmarks.interfaces.scene import Scene, upload
from tests.support.club import PATIENCE_S
from tests.support.gambit import Gambit, relay_game

_OFFER = {"mode": "relay", "time_control": "180+0", "opener_name": "Ann"}


def _in_session(client: Any) -> httpx.Client:
    http: httpx.Client = client.http
    http.headers.update(client.by_session)
    return http


def look_around(scene: Scene) -> None:
    watch, client = scene.watch, scene.gambit
    client.http.headers.update(client.by_facepunch)
    watch.ask(client.http, "POST /api/v1/session")
    ask = partial(watch.ask, _in_session(client))
    ask("GET /api/v1/games/{id}", id=ask("POST /api/v1/games", upload(client.id))["id"])
    ask("GET /api/v1/games")
    ask("GET /api/v1/tv/channels")
    with watch.timing("GET /api/v1/tv/{channel}"):
        assert "WebSocket" in client.http.get("/api/v1/tv/best").text  # It can only refuse.
    url = f"{scene.club.url.replace('http', 'ws')}/api/v1/tv/best"
    with watch.timing("open /api/v1/tv/{channel}"):
        (socket := connect(url, additional_headers=client.by_session)).recv(PATIENCE_S)
    socket.close()


def find_a_game(scene: Scene) -> None:
    """Among adverts that grow with the club. They lapse, so each round brings its own."""
    crowd = [Gambit(scene.club) for _ in range(10 * scene.scale)]
    adverts = [one.advertise() for one in crowd]
    opener, joiner = (partial(scene.watch.ask, _in_session(Gambit(scene.club))) for _ in range(2))
    opener("DELETE /api/v1/matchmaking/{id}", id=opener("POST /api/v1/matchmaking", _OFFER)["id"])
    advert = opener("POST /api/v1/matchmaking", _OFFER)["id"]
    joiner("GET /api/v1/matchmaking")
    scene.watch.ask(scene.member, "GET /api/adverts", case="a busy lobby")
    joiner("POST /api/v1/matchmaking/{id}/join", id=advert)
    opener("GET /api/v1/matchmaking/{id}", id=advert)
    for one, posted in zip(crowd, adverts, strict=True):
        one(f"DELETE /matchmaking/{posted}")
        one.http.close()


def relay(scene: Scene) -> None:
    drawn = ("draw-offer", "draw-decline", "draw-offer", "draw-accept")
    for actions in (("abort",), ("resign",), drawn):
        game, *clients = relay_game(scene.club)
        sides = [partial(scene.watch.ask, _in_session(client), id=game) for client in clients]
        sides[0]("POST /api/v1/relaygame/{id}/move", {"uci": "e2e4", "fen": chess.STARTING_FEN})
        sides[1]("GET /api/v1/relaygame/{id}")
        for turn, action in enumerate(actions, 1):
            sides[turn % 2]("POST /api/v1/relaygame/{id}/{action}", case=action, action=action)


def link_lichess(scene: Scene) -> None:
    watch, client = scene.watch, Gambit(scene.club)
    ask = partial(watch.ask, _in_session(client))
    scene.providers.user = int(client.id)
    page = partial(watch.ask, by_steam(scene))
    page("GET /api/v1/me")
    state = ask("POST /api/v1/lichess/link/start", {"code_challenge": "c" * 43})["state"]
    page("GET /lichess/link")
    page("GET /lichess/start")
    page("GET /lichess/callback?state={state}&code=any", state=state)
    assert ask("POST /api/v1/lichess/link/collect")["status"] == "ready"
    seats = {"white_steam_id": client.id, "black_steam_id": scene.gambit.id}
    for asker, unlinking in ((ask, "DELETE /api/v1/lichess"), (page, "POST /lichess/unlink")):
        ask("POST /api/v1/lichess/claim", {"token": scene.lichess.token_for(secrets.token_hex(4))})
        ask("GET /api/v1/lichess")
        ask("POST /api/v1/lichess/rendezvous", seats | {"client_game_id": str(uuid4())})
        asker(unlinking)
