"""What a client's player sees in their browser while linking lichess. No page holds anybody's text."""

from fastapi import APIRouter, Depends, HTTPException, Request, status
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from parlor.accounts.steam import AFTERWARDS
from parlor.gamchess import wire
from parlor.gamchess.identity import Caller, Identity, Proof
from parlor.gamchess.linking import Linking
from parlor.infra.database import Database
from parlor.infra.identity import GAMCHESS_COOKIE
from parlor.lobby.lobby import Lobby

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/offline.css"><title>{title} · Parlor</title>
<main><h1>{title}</h1>{text}</main></html>"""
_DISCLOSURE = """<p>lichess will give your game a key that can play your games, read and record your puzzles,
and see whom you follow. The key stays on your computer.
This club sees it once, to ask lichess whose it is, and keeps only your lichess name.</p>
<p>You can revoke it at lichess.org/account/security.</p><p><a href="/lichess/start">Go on to lichess</a></p>"""
_NOT_BEGUN = """<p>Begin linking in the game, and then come back here.</p>
<form method="post" action="/lichess/unlink"><button>Unlink my lichess account</button></form>"""


def _page(title: str, text: str, status_code: int = status.HTTP_200_OK) -> Response:
    return HTMLResponse(_PAGE.format(title=title, text=text), status_code)


def _to_sign_in(request: Request) -> Response:
    request.session[AFTERWARDS] = "/lichess/link"
    return RedirectResponse("/auth/steam/login", status.HTTP_302_FOUND)


def routes(database: Database, identity: Identity, lobby: Lobby, linking: Linking) -> APIRouter:
    router = APIRouter(dependencies=[Depends(lobby.come_to)])  # Pending links are kept there.

    async def signed_in(request: Request) -> Caller | None:
        try:
            return await identity.caller(request, Proof.COOKIE)
        except HTTPException:
            return None

    @router.get("/lichess/link")
    async def disclose(request: Request) -> Response:
        if (caller := await signed_in(request)) is None:
            return _to_sign_in(request)
        return _page(
            "Link lichess", _DISCLOSURE if caller.steam_id in linking.pending else _NOT_BEGUN
        )

    @router.get("/lichess/start")
    async def go_to_lichess(request: Request) -> Response:
        if (caller := await signed_in(request)) is None:
            return _to_sign_in(request)
        if pending := linking.pending.get(caller.steam_id):
            return RedirectResponse(pending.authorize_url, status.HTTP_302_FOUND)
        return _page("Nothing to link", _NOT_BEGUN, status.HTTP_400_BAD_REQUEST)

    @router.get("/lichess/callback")
    async def come_back(state: str = "", code: str = "", error: str = "") -> Response:
        if error:
            return _page(
                "Not linked",
                '<p>lichess was not given your permission. <a href="/lichess/link">Try again</a></p>',
            )
        if linking.park(state, code):
            return _page("Nearly there", "<p>Go back to the game, which will finish linking.</p>")
        return _page(
            "Not linked",
            "<p>That link has been used, or has lapsed. Begin again in the game.</p>",
            status.HTTP_400_BAD_REQUEST,
        )

    @router.post("/lichess/unlink")
    async def unlink(request: Request) -> Response:
        if (caller := await signed_in(request)) is None:
            return _to_sign_in(request)
        await linking.unlink(request, caller)
        return _page("Unlinked", "<p>Revoke the key too, at lichess.org/account/security.</p>")

    @router.post("/auth/steam/logout")
    async def sign_out(request: Request) -> Response:
        await database.write(
            ("DELETE FROM sessions WHERE id = ?", (request.session.pop("id", None),))
        )
        response = wire.reply({"ok": True})
        response.delete_cookie(GAMCHESS_COOKIE, secure=True, httponly=True)
        return response

    return router
