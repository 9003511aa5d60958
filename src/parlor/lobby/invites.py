"""Friend links, and challenges, which are links that one member alone can accept.

The game takes the link's id, so two who race to accept get one game.
"""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends, HTTPException, Request, status

from parlor.infra import limits
from parlor.infra.database import Conflict, Database
from parlor.infra.identity import LOOKING, AnyPlayer, Member, Visitor, visitor
from parlor.infra.members import avoided_by, member_named
from parlor.infra.origin import origin
from parlor.infra.time import DAY, date
from parlor.lobby.agreement import check_may_play
from parlor.lobby.lobby import Lobby
from parlor.play.table import new_id
from parlor.protocol.lobby import Challenge, ChallengesChanged, GameChoice, GameLink, Invite
from parlor.protocol.players import Player

LIFETIME = 7 * DAY
_LISTED = 20
_INVITES = """SELECT invites.id, host, challenged, hosts.name, hosts.name_key IS NOT NULL,
        (SELECT name FROM players WHERE id = challenged), choice, white, black
    FROM invites JOIN players hosts ON hosts.id = host LEFT JOIN games ON games.id = invites.id
    WHERE invites.created_at > ? AND """


@dataclass(frozen=True)
class _Found:
    host: str
    challenged: str | None
    invite: Invite


def _is_local(address: str) -> bool:
    name = urlsplit(address).hostname or ""
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name.endswith("localhost")


def routes(database: Database, lobby: Lobby) -> APIRouter:
    router = APIRouter(prefix="/api")
    in_the_lobby = [Depends(lobby.come_to)]

    async def visible(request: Request, where: str, value: str) -> list[_Found]:
        """A link that has been used, and a challenge, exist only for their two players."""
        player, found = visitor(request), []
        asker, avoided = (
            (player.id, await avoided_by(database, player.id)) if player else ("", frozenset())
        )
        for row in await database.read(_INVITES + where, date() - LIFETIME, value):
            link, host, challenged, name, member, challenged_name, choice, white, black = row
            parties = (white, black) if white else (host, challenged) if challenged else (asker,)
            if asker in parties and host not in avoided:
                invite = Invite(
                    id=link,
                    url=f"{origin(request)}/invite/{link}",
                    reach="this_computer" if _is_local(origin(request)) else "others",
                    host=Player(name=name, member=member),
                    challenged=challenged_name,
                    yours=host == asker,
                    choice=GameChoice.model_validate_json(choice),
                    game=white and link,
                )
                found.append(_Found(host, challenged, invite))
        return found

    async def find(request: Request, invite: str) -> _Found:
        for found in await visible(request, "invites.id = ?", invite):
            return found
        raise HTTPException(
            status.HTTP_404_NOT_FOUND,
            "This invitation has been used, declined or withdrawn, or has expired.",
        )

    async def create(
        request: Request, host: Visitor, choice: GameChoice, challenged: str | None
    ) -> Invite:
        limits.INVITATIONS.check(host.id)
        check_may_play(host, choice)
        invite = new_id()
        await database.write(
            ("DELETE FROM invites WHERE created_at <= ?", (date() - LIFETIME,)),
            ("DELETE FROM invites WHERE challenged = ? AND host = ?", (challenged, host.id)),
            (
                "INSERT INTO invites VALUES (?, ?, ?, ?, ?)",
                (invite, host.id, choice.model_dump_json(), date(), challenged),
            ),
        )
        return tell_both(await find(request, invite))

    def tell_both(found: _Found) -> Invite:
        for player in filter(None, (found.host, found.challenged)):
            lobby.tell(player, ChallengesChanged())
        return found.invite

    @router.post("/invites", dependencies=in_the_lobby)
    async def invite_a_friend(choice: GameChoice, player: AnyPlayer, request: Request) -> Invite:
        return await create(request, player, choice, None)

    @router.post("/challenges", dependencies=in_the_lobby)
    async def challenge(asked: Challenge, member: Member, request: Request) -> Invite:
        """One to somebody who has blocked the challenger is made, and never shown to them."""
        if (challenged := await member_named(database, asked.name)) == member.id:
            raise HTTPException(status.HTTP_409_CONFLICT, "You cannot challenge yourself.")
        return await create(request, member, asked.choice, challenged)

    @router.get("/challenges")
    async def challenges(member: Member, request: Request) -> list[Invite]:
        waiting = await visible(
            request, "challenged = ? AND white IS NULL ORDER BY invites.created_at DESC", member.id
        )
        return [found.invite for found in waiting[:_LISTED]]

    @router.get("/invites/{invite}", dependencies=[LOOKING])
    async def look(invite: str, request: Request) -> Invite:
        return (await find(request, invite)).invite

    @router.delete("/invites/{invite}", dependencies=in_the_lobby)
    async def withdraw_or_decline(invite: str, player: AnyPlayer, request: Request) -> None:
        found = await find(request, invite)
        if player.id not in (found.host, found.challenged):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "Only the link's maker can withdraw it.")
        await database.write(("DELETE FROM invites WHERE id = ?", (invite,)))
        tell_both(found)

    @router.post("/invites/{invite}/accept", dependencies=in_the_lobby)
    async def accept(invite: str, player: AnyPlayer, request: Request) -> GameLink:
        found = await find(request, invite)
        choice = found.invite.choice
        if found.invite.game is None:
            if found.invite.yours:
                raise HTTPException(
                    status.HTTP_409_CONFLICT, "This is your own link. Send it to a friend."
                )
            check_may_play(player, choice)
            try:
                await lobby.start(
                    found.host, player.id, choice.color, choice.terms("friend"), invite
                )
            except Conflict:
                await find(request, invite)
            tell_both(found)
        return GameLink(game=invite)

    return router
