"""Linking lichess for a client that cannot take a redirect: the code is parked here until it is collected."""

import secrets
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from cachetools import TTLCache
from fastapi import HTTPException, status
from pydantic import Field, SecretStr
from starlette.requests import Request

from parlor.gamchess import wire
from parlor.gamchess.identity import Caller
from parlor.gamchess.wire import Body, Json, Seat, Uuid
from parlor.infra import limits
from parlor.infra.origin import origin
from parlor.lichess.links import Links

CLIENT_ID = "net.gamah.gambit"
_SCOPES = "board:play puzzle:read puzzle:write follow:read"
_KEPT_S = 10 * 60


class Start(Body):
    code_challenge: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{43}$")]


class Claim(Body):
    token: SecretStr


class Rendezvous(Body):
    client_game_id: Uuid
    white_steam_id: Seat = None
    black_steam_id: Seat = None


@dataclass
class Pending:
    state: str
    authorize_url: str
    redirect_uri: str
    code: str | None = None


class Linking:
    def __init__(self, links: Links, lichess_url: str) -> None:
        self._links, self._lichess_url = links, lichess_url
        self.pending: TTLCache[str, Pending] = TTLCache(100_000, _KEPT_S)
        """By SteamID."""
        self._asked: TTLCache[tuple[object, ...], str] = TTLCache(100_000, _KEPT_S)

    async def start(self, request: Request, caller: Caller) -> Json:
        challenge = (await wire.body(request, Start)).code_challenge
        told = {
            "state": secrets.token_urlsafe(32),
            "redirect_uri": f"{origin(request)}/lichess/callback",
        }
        query = told | {
            "response_type": "code",
            "client_id": CLIENT_ID,
            "scope": _SCOPES,
            "code_challenge_method": "S256",
            "code_challenge": challenge,
        }
        told["authorize_url"] = f"{self._lichess_url}/oauth?{urlencode(query)}"
        self.pending[caller.steam_id] = Pending(**told)
        return told | {"link_url": f"{origin(request)}/lichess/link"}

    def park(self, state: str, code: str) -> bool:
        for pending in self.pending.values():
            if (
                code
                and not pending.code
                and secrets.compare_digest(pending.state.encode(), state.encode())
            ):
                pending.code = code
                return True
        return False

    async def collect(self, _: Request, caller: Caller) -> Json:
        pending = self.pending.get(caller.steam_id)
        if not (pending and pending.code):
            return {"status": "waiting" if pending else "none"}
        del self.pending[caller.steam_id]
        return {
            "status": "ready",
            "code": pending.code,
            "redirect_uri": pending.redirect_uri,
            "client_id": CLIENT_ID,
        }

    async def claim(self, request: Request, caller: Caller) -> Json:
        if not (token := (await wire.body(request, Claim)).token.get_secret_value().strip()):
            raise wire.bad("The token is blank.")
        await self._links.claim(caller.player, token, if_refused=status.HTTP_502_BAD_GATEWAY)
        return await self.current(request, caller)

    async def current(self, request: Request, caller: Caller) -> Json:
        if account := await self._links.of(caller.player):
            return {"linked": True, "lichess_id": account.id, "username": account.username}
        return {"linked": False, "link_url": f"{origin(request)}/lichess/link"}

    async def unlink(self, _: Request, caller: Caller) -> Json:
        await self._links.forget(caller.player)
        return {"linked": False}

    async def rendezvous(self, request: Request, caller: Caller) -> Json:
        """Kept by the game and both of its seats, so that knowing the game's id is not enough to spoil it."""
        asked = await wire.body(request, Rendezvous)
        white, black = asked.white_steam_id, asked.black_steam_id
        if not (white and black) or white == black:
            raise wire.bad("It takes two different players.")
        if caller.steam_id not in (white, black):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "You are not in that game.")
        if not await self._links.of(caller.player):
            raise wire.bad("Link your lichess account first.")
        limits.GAMCHESS_MEETINGS.check(caller.player)
        color, rival = ("white", black) if caller.steam_id == white else ("black", white)
        self._asked[asked.client_game_id, white, black, caller.steam_id] = caller.player
        if (player := self._asked.get((asked.client_game_id, white, black, rival))) is None:
            return {"ready": False, "your_color": color}
        if (account := await self._links.of(player)) is None:
            raise wire.conflict("Your opponent has no lichess account linked.")
        return {
            "ready": True,
            "your_color": color,
            "opponent": account.username,
            "opponent_id": account.id,
        }
