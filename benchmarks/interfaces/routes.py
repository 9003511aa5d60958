"""The pages, and the routes that need no outside service."""

from functools import partial

import chess

from benchmarks.interfaces.scene import Scene, new_name, newcomer, pgn
from parlor.infra.pages import APP_FILES, PAGES, WEB
from tests.support.arena import create_arena
from tests.support.club import PASSWORD, terms

_READS = """me me/data games games?opponent=9&result=won games.pgn games/{game} games/{game}/pgn profile?name=Measured
leaderboard/{mode} adverts challenges blocks rooms arenas arenas/{arena}/results.csv live-games levels drills help
move-name?fen={fen}&uci=g1f3 recogniser tv lichess/link admin/rules admin/players admin/players?name=99"""


def _token(link: str) -> dict[str, str]:
    return {"token": link.strip().partition("#")[2]}


def read(scene: Scene) -> None:
    ask = partial(scene.watch.ask, scene.member)
    ids = scene.ids | {"invite": "x", "drill": "colours", "mode": "easy", "fen": chess.STARTING_FEN}
    outside_the_api = (*PAGES, *APP_FILES, "/certificate.crt", "/health", "/ready", "/metrics")
    for path in (*outside_the_api, *(f"/api/{one}" for one in _READS.split())):
        ask(f"GET {path}", **ids)
    largest = max((WEB / "assets").glob("*.js"), key=lambda file: file.stat().st_size)
    ask("GET /assets/{file}", case="the largest script", file=largest.name)


def keep_an_account(scene: Scene) -> None:
    ask = partial(scene.watch.ask, browser := scene.club.stranger())
    credentials, games = {"name": new_name(), "password": PASSWORD}, pgn(100 * scene.scale)
    ask("PUT /api/me", {"name": "Guest"})
    ask("POST /api/members", credentials)
    ask("POST /api/sign-out", {"everywhere": True})
    ask("POST /api/sign-in", credentials)
    ask("PUT /api/me/password", {"old": PASSWORD, "new": PASSWORD})
    ask("PUT /api/me/preferences", {"game": terms()})
    for method in ("PUT", "DELETE"):
        ask(f"{method} /api/blocks?name=Measured")
    ask("POST /api/speech", {"text": f"Knight to F three, {credentials['name']}.", "rate": 1.0})
    with scene.watch.timing("POST /api/imports"):
        browser.post("/api/imports", content=games).raise_for_status()
    ask("DELETE /api/games/{game}", game=browser.get("/api/games").json()["games"][-1]["id"])
    ask("POST /api/me/delete", {"confirmation": PASSWORD})


def arrange_games(scene: Scene) -> None:
    browser = newcomer(scene, name := new_name())
    own, other = partial(scene.watch.ask, scene.member), partial(scene.watch.ask, browser)
    invite = own("POST /api/invites", terms())["id"]
    other("GET /api/invites/{invite}", invite=invite)
    other("POST /api/invites/{invite}/accept", invite=invite)
    challenge = own("POST /api/challenges", {"name": name, "choice": terms()})["id"]
    other("DELETE /api/invites/{invite}", invite=challenge)
    own("DELETE /api/adverts/{advert}", advert=own("POST /api/adverts", terms())["id"])
    other("POST /api/adverts/{advert}/join", advert=own("POST /api/adverts", terms())["id"])
    other("POST /api/computer-games", terms())
    other("POST /api/real-board-games", {"clock": None})
    other("DELETE /api/rooms/{room}", room=other("POST /api/rooms", {"name": "Mine"})["id"])
    with scene.watch.timing("POST /api/arenas"):
        arena = create_arena(browser)
    other("DELETE /api/arenas/{arena}", arena=arena)


def administer(scene: Scene) -> None:
    club = scene.club
    own = partial(scene.watch.ask, scene.member, player="member 7")
    other = partial(scene.watch.ask, club.stranger())
    other("POST /api/tickets/open", _token(own("POST /api/admin/invitations")["url"]))
    own("PUT /api/admin/rules", {"invite_only": False, "guests": True})
    own("PUT /api/admin/players/{player}/name", {"name": new_name()})
    for banned in (True, False):
        own("PUT /api/admin/players/{player}/ban", {"banned": banned})
    link = own("POST /api/admin/players/{player}/password-link")["url"]
    other("POST /api/tickets/password", _token(link) | {"password": PASSWORD})
    own("POST /api/tickets/admin", _token(club.cli("admin", "link")))
