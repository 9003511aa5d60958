"""The routes for Steam, Clerk and lichess. Each time includes the stand-in's, if it is asked."""

import secrets
from functools import partial

import httpx

from benchmarks.interfaces.scene import Scene, new_name, newcomer
from parlor.infra.identity import GAMCHESS_COOKIE

_MOVES = ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6"]


def by_steam(scene: Scene) -> httpx.Client:
    """A browser that has signed in as the stand-in's present user."""
    browser: httpx.Client = scene.club.stranger()
    sent_to = scene.watch.fetch(browser, "GET /auth/steam/login").headers["location"]
    back = scene.providers.steam_answer(dict(httpx.URL(sent_to).params))
    with scene.watch.timing("GET /auth/steam/return"):
        browser.get(back)
    # It is given only on success, and is for HTTPS, so it is carried over by hand.
    browser.cookies.set(GAMCHESS_COOKIE, browser.cookies.pop(GAMCHESS_COOKIE))
    return browser


def sign_in(scene: Scene) -> None:
    scene.providers.become_somebody_new()
    scene.watch.ask(by_steam(scene), "POST /auth/steam/logout")
    ask = partial(scene.watch.ask, scene.club.stranger())
    ask("GET /sign-in/clerk")
    ask("POST /api/sign-in/clerk", {"token": scene.providers.clerk_token()})


def play_on_lichess(scene: Scene) -> None:
    ask = partial(scene.watch.ask, newcomer(scene, new_name()))
    ask("PUT /api/lichess/link", {"token": scene.lichess.token_for(secrets.token_hex(4))})
    report = {
        "game": secrets.token_hex(4),
        "color": "white",
        "opponent": "Maia",
        "mode": "easy",
        "watchable": False,
        "clock": {"base_s": 600, "increment_s": 0},
        "status": "started",
        **dict.fromkeys(("white_ms", "black_ms"), 600_000),
        **dict.fromkeys(("draw", "takeback", "winner")),
    }
    for ply in range(len(_MOVES) + 1):
        case = "a move" if ply else "a new game"
        ask("POST /api/lichess/games", report | {"moves": _MOVES[:ply]}, case)
    ask("DELETE /api/lichess/link")
