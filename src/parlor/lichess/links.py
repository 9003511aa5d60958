"""Which lichess account is a member's. A token passes through once, to ask lichess whose it is."""

import re

from fastapi import APIRouter, HTTPException, Request, status
from pydantic import BaseModel, ValidationError

from parlor.infra.database import Conflict, Database
from parlor.infra.identity import LOOKING, Member, visitor
from parlor.infra.limits import RateLimit
from parlor.infra.members import lichess_name
from parlor.lichess.upstream import Unavailable, Upstream
from parlor.play.hall import Hall
from parlor.protocol.lichess import Claim, LichessLink


class _Account(BaseModel):
    id: str
    username: str


async def _owner(upstream: Upstream, token: str) -> _Account:
    refused = HTTPException(
        status.HTTP_400_BAD_REQUEST, "lichess does not know that key. Link again."
    )
    if not re.fullmatch(r"\w{1,2048}", token, re.ASCII):
        raise refused
    try:
        async with upstream.get("/api/account", token=token) as answer:
            if answer.status_code == status.HTTP_401_UNAUTHORIZED:
                raise refused
            return _Account.model_validate_json(await answer.raise_for_status().aread())
    except (Unavailable, ValidationError) as problem:
        detail = (
            str(problem) if isinstance(problem, Unavailable) else "lichess's answer made no sense."
        )
        raise HTTPException(status.HTTP_502_BAD_GATEWAY, detail) from None


def routes(database: Database, hall: Hall, upstream: Upstream) -> APIRouter:
    router = APIRouter(prefix="/api/lichess/link")
    claiming = RateLimit(10, per_minute=2, what="tries at linking")

    async def link_of(player: str) -> LichessLink:
        games = (table.game for table, _ in hall.tables_of(player))
        return LichessLink(
            url=upstream.url,
            username=await lichess_name(database, player),
            unfinished=[
                game.terms.lichess for game in games if game.terms.lichess and not game.end
            ],
        )

    @router.get("", dependencies=[LOOKING])
    async def own(request: Request) -> LichessLink:
        return await link_of(player.id if (player := visitor(request)) else "")

    @router.put("")
    async def claim(given: Claim, member: Member) -> LichessLink:
        claiming.check(member.id)
        account = await _owner(upstream, given.token.get_secret_value())
        try:
            await database.write(
                ("DELETE FROM lichess_links WHERE player = ?", (member.id,)),
                (
                    "INSERT INTO lichess_links VALUES (?, ?, ?)",
                    (member.id, account.id, account.username),
                ),
            )
        except Conflict:
            raise HTTPException(
                status.HTTP_409_CONFLICT, "That lichess account is linked to another member."
            ) from None
        return await link_of(member.id)

    @router.delete("")
    async def forget(member: Member) -> None:
        await database.write(("DELETE FROM lichess_links WHERE player = ?", (member.id,)))

    return router
