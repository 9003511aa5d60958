"""Which lichess account is a member's. A token passes through once, to ask lichess whose it is."""

import re

from fastapi import APIRouter, HTTPException, Request, status
from pydantic import BaseModel, ValidationError

from parlor.infra import limits
from parlor.infra.database import Conflict, Database
from parlor.infra.identity import LOOKING, Member, visitor
from parlor.infra.members import lichess_name
from parlor.lichess.upstream import Unavailable, Upstream
from parlor.play import store
from parlor.play.hall import Hall
from parlor.protocol.lichess import Claim, LichessLink


class Account(BaseModel):
    id: str
    username: str


class Links:
    def __init__(self, database: Database, upstream: Upstream, hall: Hall) -> None:
        self._database, self._upstream, self._hall = database, upstream, hall

    async def of(self, player: str) -> Account | None:
        rows = await self._database.read_named(
            "SELECT lichess_id AS id, username FROM lichess_links WHERE player = ?", player
        )
        return Account(**rows[0]) if rows else None

    async def claim(
        self, player: str, token: str, if_refused: int = status.HTTP_400_BAD_REQUEST
    ) -> None:
        limits.LICHESS_LINKS.check(player)
        if (account := await self._owner(token)) is None:
            raise HTTPException(if_refused, "lichess does not know that key. Link again.")
        try:
            await self._database.write(
                ("DELETE FROM lichess_links WHERE player = ?", (player,)),
                (
                    "INSERT INTO lichess_links VALUES (?, ?, ?)",
                    (player, account.id, account.username),
                ),
            )
        except Conflict:
            raise HTTPException(
                status.HTTP_409_CONFLICT, "That lichess account is linked to another member."
            ) from None

    async def forget(self, player: str) -> None:
        await self._database.write(("DELETE FROM lichess_links WHERE player = ?", (player,)))
        await self._hall.withdraw(player, only_from_lichess=True)

    async def _owner(self, token: str) -> Account | None:
        if not re.fullmatch(r"\w{1,2048}", token, re.ASCII):
            return None
        try:
            async with self._upstream.get("/api/account", token=token) as answer:
                if answer.status_code == status.HTTP_401_UNAUTHORIZED:
                    return None
                return Account.model_validate_json(await answer.raise_for_status().aread())
        except (Unavailable, ValidationError) as problem:
            detail = (
                str(problem)
                if isinstance(problem, Unavailable)
                else "lichess's answer made no sense."
            )
            raise HTTPException(status.HTTP_502_BAD_GATEWAY, detail) from None

    def routes(self) -> APIRouter:
        router = APIRouter(prefix="/api/lichess/link")

        async def link_of(player: str) -> LichessLink:
            games = await store.live_games_of(self._database, player)
            return LichessLink(
                url=self._upstream.url,
                username=await lichess_name(self._database, player),
                unfinished=[terms.lichess for terms in games.values() if terms.lichess],
            )

        @router.get("", dependencies=[LOOKING])
        async def own(request: Request) -> LichessLink:
            return await link_of(player.id if (player := visitor(request)) else "")

        @router.put("")
        async def claim(given: Claim, member: Member) -> LichessLink:
            await self.claim(member.id, given.token.get_secret_value())
            return await link_of(member.id)

        @router.delete("")
        async def forget(member: Member) -> None:
            await self.forget(member.id)

        return router
