"""Who is calling: a SteamID, proved in one of three ways, and the member that it belongs to."""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property

import httpx
from cachetools import TTLCache
from fastapi import HTTPException, status
from pydantic import TypeAdapter, ValidationError
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from parlor.accounts import roster
from parlor.accounts.door import Door
from parlor.gamchess.tokens import LIFETIME_S, PREFIX, Audience, Tokens
from parlor.gamchess.wire import Json, is_steam_id
from parlor.infra import limits
from parlor.infra.database import Conflict, Database
from parlor.infra.identity import GAMCHESS_COOKIE, address
from parlor.infra.time import date
from parlor.protocol.players import tidy_name

_PATIENCE_S = 5
_BAN_WITHIN_S = 5
_ANSWER = TypeAdapter(dict[str, object])


class Proof(Flag):
    FACEPUNCH = auto()
    SESSION = auto()
    COOKIE = auto()
    GAME = FACEPUNCH | SESSION
    ANY = GAME | COOKIE


@dataclass(frozen=True, slots=True)
class Caller:
    steam_id: str
    player: str
    name: str


class Identity:
    def __init__(self, database: Database, door: Door, tokens: Tokens, facepunch_url: str) -> None:
        self._database = database
        self._signed_out: TTLCache[str, int] = TTLCache(100_000, _BAN_WITHIN_S)
        self._door, self._tokens, self._facepunch_url = door, tokens, facepunch_url
        self._admitted: TTLCache[str, Caller] = TTLCache(100_000, _BAN_WITHIN_S)

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(timeout=_PATIENCE_S)

    async def caller(self, connection: HTTPConnection, proofs: Proof) -> Caller:
        """Every failure is a 401: anything from 500 up would silence the client for a minute."""
        steam_id = await self._steam_id(connection, proofs)
        if steam_id and (found := await self.admitted(steam_id)):
            return found
        reason = "This club does not admit you." if steam_id else "Sign in again."
        raise HTTPException(status.HTTP_401_UNAUTHORIZED, reason)

    async def admitted(self, steam_id: str) -> Caller | None:
        caller = self._admitted.get(steam_id)
        if not caller and (member := await self._door.member_by("steam", steam_id)):
            caller = self._admitted[steam_id] = Caller(steam_id, *member)
        return caller

    async def named(self, caller: Caller, steam_name: str) -> str:
        """Their name here. One that the club made up gives way to their Steam name, if that is free."""
        if re.fullmatch(r"Player \d+", caller.name):
            with suppress(ValueError, HTTPException, Conflict):
                await roster.rename(self._database, caller.player, name := tidy_name(steam_name))
                self._admitted.pop(caller.steam_id, None)
                return name
        return caller.name

    def forget_everybody(self) -> None:
        self._admitted.clear()

    async def me(self, _: Request, caller: Caller) -> Json:
        return {"steam_id": caller.steam_id}

    async def new_session(self, _: Request, caller: Caller) -> Json:
        expiry = date() // 1_000 + LIFETIME_S["game"]
        return {
            "token": PREFIX + self._tokens.mint("game", caller.steam_id, expiry),
            "expires_at": expiry,
        }

    def give_cookie(self, response: Response, steam_id: str) -> None:
        value = self._tokens.mint("web", steam_id, date() // 1_000 + LIFETIME_S["web"])
        response.set_cookie(
            GAMCHESS_COOKIE, value, LIFETIME_S["web"], secure=True, httponly=True, samesite="lax"
        )

    async def _steam_id(self, connection: HTTPConnection, proofs: Proof) -> str | None:
        headers = connection.headers
        cookie = connection.cookies.get(GAMCHESS_COOKIE) if Proof.COOKIE in proofs else None
        if cookie and (steam_id := await self._holder("web", cookie)):
            return steam_id
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            return None
        if token.startswith(PREFIX):
            return (
                await self._holder("game", token.removeprefix(PREFIX))
                if Proof.SESSION in proofs
                else None
            )
        claimed = headers.get("x-steam-id", "")
        if (
            Proof.FACEPUNCH in proofs
            and is_steam_id(claimed)
            and await self._vouched(claimed, token, address(connection))
        ):
            return claimed
        return None

    async def _holder(self, audience: Audience, token: str) -> str | None:
        """Unless they have signed out everywhere since it was made."""
        if not (steam_id := self._tokens.holder(audience, token, date() // 1_000)):
            return None
        if (signed_out := self._signed_out.get(steam_id)) is None:
            rows = await self._database.read(
                "SELECT happened_at FROM steam_sign_outs WHERE steam_id = ?", steam_id
            )
            signed_out = self._signed_out[steam_id] = rows[0][0] // 1_000 if rows else 0
        # Only one made since then would still be good a whole lifetime later.
        return (
            self._tokens.holder(audience, token, signed_out + LIFETIME_S[audience])
            if signed_out
            else steam_id
        )

    async def _vouched(self, steam_id: str, token: str, asker: str) -> bool:
        with suppress(HTTPException, httpx.HTTPError, ValidationError):
            limits.GAMCHESS_BAD_TOKENS.check(asker)
            answer = await self._client.post(
                self._facepunch_url, json={"steamid": int(steam_id), "token": token}
            )
            said = {
                key.lower(): value for key, value in _ANSWER.validate_json(answer.content).items()
            }
            if (answer.status_code, said.get("status"), said.get("steamid")) == (
                status.HTTP_200_OK,
                "ok",
                int(steam_id),
            ):
                limits.GAMCHESS_BAD_TOKENS.forgive(asker)
                return True
        return False
