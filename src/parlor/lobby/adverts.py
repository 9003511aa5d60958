"""The directory of open adverts. One stands for as long as its host is online."""

from itertools import islice
from uuid import uuid4

from fastapi import APIRouter, Depends, HTTPException, Request, status

from parlor.infra import limits
from parlor.infra.database import Database
from parlor.infra.identity import LOOKING, AnyPlayer, visitor
from parlor.infra.members import avoided_by
from parlor.lobby.agreement import check_may_play
from parlor.lobby.lobby import Lobby, Posted
from parlor.play import ratings
from parlor.protocol.lobby import Advert, GameChoice, GameLink
from parlor.protocol.players import Player, ShownRating

_LISTED = 100
_GONE = "That advert has been taken or withdrawn."


def routes(database: Database, lobby: Lobby) -> APIRouter:
    router = APIRouter(prefix="/api/adverts", dependencies=[Depends(lobby.come_to)])

    def host_of(advert: str) -> str:
        if (host := lobby.host_of(advert)) and lobby.adverts[host].listed:
            return host
        raise HTTPException(status.HTTP_404_NOT_FOUND, _GONE)

    @router.get("", dependencies=[LOOKING])
    async def directory(request: Request) -> list[Advert]:
        player = visitor(request)
        avoided = await avoided_by(database, player.id) if player else frozenset()
        own = lobby.adverts.get(player.id) if player else None
        own = own if own and own.listed else None
        others = (
            p.advert
            for host, p in lobby.adverts.items()
            if p.listed and host not in avoided and p is not own
        )
        return [
            *([own.advert.model_copy(update={"yours": True})] if own else []),
            *islice(others, _LISTED),
        ]

    @router.post("")
    async def post(choice: GameChoice, player: AnyPlayer) -> Advert:
        """It replaces the player's earlier one. Colours are drawn, and strikes count, among strangers."""
        limits.ADVERTS.check(player.id)
        check_may_play(player, choice)
        rating, _ = await ratings.current(database, player.id, choice.mode)
        advert = Advert(
            id=str(uuid4()),
            host=Player(name=player.name, member=player.member),
            rating=ShownRating.of(rating) if player.member else None,
            choice=choice.model_copy(update={"color": "random", "strikes": True}),
            yours=False,
        )
        lobby.post(player.id, Posted(advert))
        return advert.model_copy(update={"yours": True})

    @router.delete("/{advert}")
    async def withdraw(advert: str, player: AnyPlayer) -> None:
        if host_of(advert) != player.id:
            raise HTTPException(status.HTTP_404_NOT_FOUND, _GONE)
        lobby.withdraw(player.id)

    @router.post("/{advert}/join")
    async def join(advert: str, player: AnyPlayer) -> GameLink:
        avoided = await avoided_by(database, player.id)
        # Nothing is awaited from here until the advert is down, so of two who race only one finds it.
        if (host := host_of(advert)) in avoided:
            raise HTTPException(status.HTTP_404_NOT_FOUND, _GONE)
        if host == player.id:
            raise HTTPException(status.HTTP_409_CONFLICT, "That is your own advert.")
        choice = lobby.adverts[host].advert.choice
        check_may_play(player, choice)
        if take := lobby.adverts[host].take:
            return await take(player.id)
        return await lobby.start(host, player.id, "random", choice.terms("advert"))

    return router
