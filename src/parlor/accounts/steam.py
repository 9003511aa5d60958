"""Signing in with Steam, which speaks OpenID 2.0."""

import re
import secrets
from collections.abc import Callable
from functools import cache
from urllib.parse import urlencode

import httpx
from fastapi import APIRouter, HTTPException, Request, status
from fastapi.responses import RedirectResponse, Response

from parlor.accounts.door import Door
from parlor.accounts.tickets import spending
from parlor.infra import limits
from parlor.infra.database import Conflict, Database
from parlor.infra.identity import address, known
from parlor.infra.origin import origin
from parlor.infra.time import date

AFTERWARDS = "after_steam"
"""The session's key for the page to come back to."""
_OPENID = "http://specs.openid.net/auth/2.0"
_CLAIMED_ID = re.compile(r"https://steamcommunity\.com/openid/id/([0-9]{1,20})")
_MUST_BE_SIGNED = {"op_endpoint", "claimed_id", "identity", "return_to", "response_nonce"}
_NONCE_LIFETIME = 30 * 60 * 1_000
_TIMEOUT_S = 5
# The sign-in page holds the wording. A code, so that no link can put words of its own there.
_PROBLEMS = {403: "refused", 409: "taken", 429: "busy", 502: "unreachable"}

# Reading the authorities holds up every game for 20 ms, so it is done once.
_trust = cache(httpx.create_ssl_context)


def routes(
    database: Database,
    door: Door,
    steam_url: str,
    give_cookie: Callable[[Response, str], None] | None,
) -> APIRouter:
    """With ``give_cookie`` it also signs in to gamchess, and ends where gamchess did."""
    router = APIRouter(prefix="/auth/steam")

    def return_to(request: Request, state: str) -> str:
        return f"{origin(request)}/auth/steam/return?state={state}"

    @router.get("/login")
    async def go_to_steam(request: Request) -> RedirectResponse:
        # The state ties Steam's answer to this browser, so nobody can sign another person in.
        state = request.session["steam"] = secrets.token_urlsafe(16)
        query = {
            "openid.ns": _OPENID,
            "openid.mode": "checkid_setup",
            "openid.realm": origin(request),
            "openid.return_to": return_to(request, state),
            "openid.identity": f"{_OPENID}/identifier_select",
            "openid.claimed_id": f"{_OPENID}/identifier_select",
        }
        return RedirectResponse(f"{steam_url}?{urlencode(query)}", status.HTTP_302_FOUND)

    @router.get("/return")
    async def back_from_steam(request: Request) -> RedirectResponse:
        try:
            limits.OUTSIDE_SIGN_INS.check(address(request))
            steam_id = await verified_id(request)
            # A member who is only on their way to a gamchess page stays who they are here.
            if not (AFTERWARDS in request.session and (here := known(request)) and here.member):
                await door.come_in_by(request, "steam", steam_id)
        except (HTTPException, Conflict) as problem:
            code = _PROBLEMS.get(getattr(problem, "status_code", 0), "failed")
            return RedirectResponse(
                "/?error=signin" if give_cookie else f"/sign-in?steam={code}", status.HTTP_302_FOUND
            )
        page = request.session.pop(AFTERWARDS, "/" if give_cookie else "/account")
        response = RedirectResponse(page, status.HTTP_302_FOUND)
        if give_cookie:
            give_cookie(response, steam_id)
        return response

    async def verified_id(request: Request) -> str:
        state, given = request.session.pop("steam", None), request.query_params
        fields = {name: value for name, value in given.items() if name.startswith("openid.")}
        claimed, nonce = (
            _CLAIMED_ID.fullmatch(fields.get("openid.claimed_id", "")),
            fields.get("openid.response_nonce", ""),
        )
        if not (
            state
            and claimed
            and len(given.multi_items()) == len(given)
            and fields.get("openid.mode") == "id_res"
            and fields.get("openid.op_endpoint") == steam_url
            and fields.get("openid.return_to") == return_to(request, state)
            and set(fields.get("openid.signed", "").split(",")) >= _MUST_BE_SIGNED
            and nonce
        ):
            raise HTTPException(status.HTTP_401_UNAUTHORIZED)
        try:
            async with httpx.AsyncClient(timeout=_TIMEOUT_S, verify=_trust()) as client:
                answer = await client.post(
                    steam_url, data=fields | {"openid.mode": "check_authentication"}
                )
                answer.raise_for_status()
        except httpx.HTTPError as error:
            raise HTTPException(status.HTTP_502_BAD_GATEWAY) from error
        if "is_valid:true" not in answer.text.splitlines():
            raise HTTPException(status.HTTP_401_UNAUTHORIZED)
        await database.write(*spending(f"steam {nonce}", date() + _NONCE_LIFETIME))
        return claimed[1]

    return router
