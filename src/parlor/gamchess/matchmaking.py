"""Adverts. They stand in the club's one lobby; this keeps only what a client asks after one has gone from it."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self
from uuid import uuid4

from cachetools import TTLCache
from pydantic import AfterValidator, ValidationError, model_validator
from starlette.requests import Request

from parlor.gamchess import wire
from parlor.gamchess.identity import Caller, Identity
from parlor.gamchess.relay import Relays, Side, toss
from parlor.gamchess.wire import Body, Json
from parlor.infra import limits
from parlor.infra.database import Database, StorageError
from parlor.infra.members import avoided_by
from parlor.infra.time import date, now
from parlor.lobby.lobby import Lobby, Posted
from parlor.play import ratings
from parlor.protocol.lobby import Advert, GameChoice, GameLink, Minutes
from parlor.protocol.players import Player, ShownRating
from parlor.rules.terms import Color, Millis, Terms, TimeControl

_UNTOUCHED: Millis = 90_000
_READABLE_S = 24 * 60 * 60
_NAME_BYTES = 64


def control_of(written: str) -> TimeControl | None:
    if written in ("", "-"):
        return None
    found = re.fullmatch(r"([0-9]{1,5})\+([0-9]{1,4})", written)
    if not (found and 1 <= int(found[1]) <= 86_400 and int(found[2]) <= 3_600):
        raise ValueError("a time control is seconds+increment, or -")
    return TimeControl(int(found[1]), int(found[2]))


class Offer(Body):
    mode: Literal["join", "relay"]
    time_control: str = ""
    lobby_id: str = ""
    opener_name: Annotated[
        str,
        AfterValidator(lambda name: name.strip().encode()[:_NAME_BYTES].decode(errors="ignore")),
    ] = ""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        control_of(self.time_control)
        if self.mode == "join" and not wire.is_steam_id(self.lobby_id):
            raise ValueError("a lobby to join needs its lobby_id")
        return self


@dataclass(eq=False)
class Notice:
    """An advert as a client knows it."""

    id: str
    opener: Side
    offer: Offer
    terms: Terms
    posted_at: int
    touched: Millis = field(default_factory=now)
    joining: bool = False
    deleted: bool = False
    sides: dict[Color, Side] = field(default_factory=dict)
    game: str | None = None

    def color_of(self, caller: Caller) -> Color | None:
        return next(
            (color for color, side in self.sides.items() if side.steam_id == caller.steam_id), None
        )

    def color_at(self, side: Side) -> Color:
        """By identity, since the two sides of somebody who plays themselves are equal."""
        return next(color for color, one in self.sides.items() if one is side)

    def shown(self, status: str) -> Json:
        said = self.offer.model_dump(include={"opener_name", "mode", "time_control"})
        return {"id": self.id, **said, "status": status, "created_at": wire.moment(self.posted_at)}


def _from_a_browser(host: str, posted: Posted) -> Notice | None:
    """If a client can play it."""
    advert, choice = posted.advert, posted.advert.choice
    if choice.mode != "board" or (choice.clock and choice.clock.base_s == 0):
        return None
    offer = Offer(
        mode="relay",
        time_control=f"{choice.clock.base_s}+{choice.clock.increment_s}" if choice.clock else "-",
        opener_name=f"{'Rated: ' * choice.rated}{advert.host.name}",
    )
    return Notice(advert.id, Side(host), offer, choice.terms("advert"), posted.at)


def _for_browsers(offer: Offer) -> GameChoice | None:
    control = control_of(offer.time_control)
    try:
        clock = Minutes(base_s=control.base_s, increment_s=control.increment_s) if control else None
    except ValidationError:
        return None
    return GameChoice(mode="board", clock=clock) if offer.mode == "relay" else None


class Matchmaking:
    def __init__(
        self, database: Database, lobby: Lobby, relays: Relays, identity: Identity
    ) -> None:
        self._identity = identity
        self._shown: TTLCache[str, bool] = TTLCache(100_000, _READABLE_S)
        self._database, self._lobby, self._relays = database, lobby, relays
        self._notices: TTLCache[str, Notice] = TTLCache(100_000, _READABLE_S)

    async def post(self, request: Request, caller: Caller) -> Json:
        offer = await wire.body(request, Offer)
        limits.GAMCHESS_ADVERTS.check(caller.player)
        rating, _ = await ratings.current(self._database, caller.player, "board")
        terms = Terms("board", control_of(offer.time_control), origin="advert")
        notice = Notice(str(uuid4()), Side(caller.player, caller.steam_id), offer, terms, date())
        self._notices[notice.id], choice = notice, _for_browsers(offer)

        async def take(player: str) -> GameLink:
            await self._match(notice, Side(player))
            return GameLink(game=notice.game or "")

        # The name that a client sends is unchecked, so browsers are shown the member's.
        host = Player(name=await self._identity.named(caller, offer.opener_name), member=True)
        advert = Advert(
            id=notice.id,
            host=host,
            rating=ShownRating.of(rating),
            choice=choice or GameChoice(mode="board", clock=None),
            yours=False,
        )
        self._lobby.post(
            caller.player, Posted(advert, outlasts=_UNTOUCHED, take=take, listed=choice is not None)
        )
        return {"id": notice.id}

    async def listed(self, request: Request, caller: Caller) -> Json:
        avoided, found = await avoided_by(self._database, caller.player), list[Json]()
        limit = wire.clamped(request, "limit", 50, 1, 50)
        for host, posted in reversed(self._lobby.adverts.items()):
            if host not in avoided and (notice := self._open_to(caller, host, posted)):
                self._shown[notice.id] = True
                found.append(notice.shown("open"))
            if len(found) == limit:
                break
        return {"matches": found}

    async def poll(self, request: Request, caller: Caller) -> Json:
        notice = self._notices.get(wire.path_id(request))
        if not notice or not (notice.opener.steam_id == caller.steam_id or notice.color_of(caller)):
            raise wire.unknown("advert")
        if posted := self._standing(notice):
            posted.host_seen = now()
        if posted or notice.joining:
            return notice.shown("open")
        if notice.deleted or not notice.sides or now() - notice.touched > _UNTOUCHED:
            return notice.shown("closed")
        opens_as = notice.color_at(notice.opener)
        return {
            **notice.shown("matched"),
            "your_color": opens_as
            if notice.opener.steam_id == caller.steam_id
            else notice.color_of(caller),
            **{f"{color}_steam_id": side.steam_id for color, side in notice.sides.items()},
            **({"game_id": notice.game} if notice.game else {}),
        }

    async def join(self, request: Request, caller: Caller) -> Json:
        advert, avoided = wire.path_id(request), await avoided_by(self._database, caller.player)
        # Nothing is awaited from here until the advert is down, so of two who race only one finds it.
        host = self._lobby.host_of(advert)
        if host is None and (advert in self._notices or advert in self._shown):
            raise wire.conflict("That advert has been taken or withdrawn.")
        if (
            host is None
            or host in avoided
            or not (notice := self._open_to(caller, host, self._lobby.adverts[host]))
        ):
            raise wire.unknown("advert")
        self._notices[advert], joiner = notice, Side(caller.player, caller.steam_id)
        await self._match(notice, joiner)
        color = notice.color_at(joiner)
        place = {"game_id": notice.game} if notice.game else {"lobby_id": notice.offer.lobby_id}
        return {"mode": notice.offer.mode, "your_color": color, **place}

    async def delete(self, request: Request, caller: Caller) -> Json:
        notice = self._notices.get(wire.path_id(request))
        if notice and notice.opener.steam_id == caller.steam_id:
            notice.deleted = True
            if self._standing(notice):
                self._lobby.withdraw(caller.player)
        return {"status": "closed"}

    def _standing(self, notice: Notice) -> Posted | None:
        posted = self._lobby.adverts.get(notice.opener.player)
        return posted if posted and posted.advert.id == notice.id else None

    def _open_to(self, caller: Caller, host: str, posted: Posted) -> Notice | None:
        if posted.take:
            return self._notices.get(posted.advert.id)
        return None if host == caller.player else _from_a_browser(host, posted)

    async def _match(self, notice: Notice, joiner: Side) -> None:
        """It is seen as matched only once its game is stored."""
        lobby, sides, posted = self._lobby, toss(notice.opener, joiner), self._standing(notice)
        in_browsers = [side.player for side in sides.values() if side.steam_id == wire.NOBODY]
        lobby.withdraw(notice.opener.player)
        lobby.engage(*in_browsers)
        notice.joining = True
        try:
            opener = notice.opener.steam_id
            if opener != wire.NOBODY and not await self._identity.admitted(opener):
                raise wire.conflict("That advert has been withdrawn.")
            if notice.offer.mode == "relay":
                notice.game = (
                    await self._relays.start(sides, notice.terms, notice.offer.time_control)
                ).game
        except StorageError:
            if posted:
                lobby.post(notice.opener.player, posted)
            raise
        finally:
            notice.joining = False
        notice.sides, notice.touched = sides, now()
        for player in in_browsers:
            lobby.tell(player, GameLink(game=notice.game or ""))
