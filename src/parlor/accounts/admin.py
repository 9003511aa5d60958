"""The admin page's routes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from parlor.accounts import roster, tickets
from parlor.infra.database import Database
from parlor.infra.identity import ADMIN, rules_for
from parlor.infra.origin import origin
from parlor.infra.sockets import Sockets
from parlor.protocol.accounts import Ban, HouseRules, Link, NameChoice, RosterEntry


def routes(database: Database, sockets: Sockets) -> APIRouter:
    router = APIRouter(prefix="/api/admin", dependencies=[ADMIN])

    @router.get("/rules")
    async def rules(request: Request) -> HouseRules:
        return rules_for(request)

    @router.put("/rules")
    async def set_rules(rules: HouseRules) -> None:
        await roster.set_rules(database, rules)
        await sockets.close_unwelcome()

    @router.post("/invitations")
    async def invite(request: Request) -> Link:
        return Link(url=await tickets.issue(database, origin(request), "invitation"))

    @router.get("/players")
    async def players(name: Annotated[str, Query(max_length=100)] = "") -> list[RosterEntry]:
        return await roster.search(database, name)

    @router.put("/players/{player}/name")
    async def rename(player: str, choice: NameChoice) -> None:
        await roster.rename(database, player, choice.name)

    @router.put("/players/{player}/ban")
    async def ban(player: str, ban: Ban) -> None:
        await roster.ban(database, player, banned=ban.banned)
        await sockets.close_unwelcome()

    @router.post("/players/{player}/password-link")
    async def password_link(player: str, request: Request) -> Link:
        return Link(url=await roster.password_link(database, origin(request), player))

    return router
