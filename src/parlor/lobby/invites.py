"""Private friend links. The game takes the link's id, so two who race to accept get one game."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import APIRouter, HTTPException, Request, WebSocket, status
from pydantic import TypeAdapter

from parlor.infra.bus import Bus
from parlor.infra.connection import NOT_FOUND, Connection, Sockets
from parlor.infra.database import Conflict, Database
from parlor.infra.identity import PlayerId, visitor
from parlor.infra.limits import RateLimit
from parlor.infra.time import date
from parlor.play.hall import Hall
from parlor.play.table import new_id
from parlor.protocol.club import GameChoice, GameLink, Invite, Player
from parlor.protocol.message import Pong

LIFETIME = 7 * 24 * 60 * 60 * 1_000
_GONE = "This link has been used, withdrawn or has expired."
_PONGS = TypeAdapter(Pong)


def _is_local(origin: str) -> bool:
    name = urlsplit(origin).hostname or ""
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name.endswith("localhost")


def routes(
    database: Database, bus: Bus, hall: Hall, sockets: Sockets, public_origin: str | None
) -> APIRouter:
    router = APIRouter()
    inviting = RateLimit(30, per_minute=10, what="friend links")

    async def find(invite: str, asker: str | None, origin: str = "") -> tuple[str, Invite]:
        """The link's host and details. Once used, it exists only for the two who are playing."""
        rows = await database.read(
            """SELECT host, name, choice, white, black FROM invites JOIN players ON players.id = host
            LEFT JOIN games ON games.id = invites.id WHERE invites.id = ? AND invites.created_at > ?""",
            invite,
            date() - LIFETIME,
        )
        for host, name, choice, white, black in rows:
            if white is None or asker in (white, black):
                origin = public_origin or origin.rstrip("/")
                return host, Invite(
                    id=invite,
                    url=f"{origin}/invite/{invite}",
                    reach="this_computer" if _is_local(origin) else "others",
                    host=Player(name=name),
                    yours=host == asker,
                    choice=GameChoice.model_validate_json(choice),
                    game=white and invite,
                )
        raise HTTPException(status.HTTP_404_NOT_FOUND, _GONE)

    @router.post("/api/invites")
    async def invite_a_friend(choice: GameChoice, player: PlayerId, request: Request) -> Invite:
        inviting.check(player)
        invite = new_id()
        await database.write(
            ("DELETE FROM invites WHERE created_at <= ?", (date() - LIFETIME,)),
            (
                "INSERT INTO invites VALUES (?, ?, ?, ?)",
                (invite, player, choice.model_dump_json(), date()),
            ),
        )
        return await look(invite, request)

    @router.get("/api/invites/{invite}")
    async def look(invite: str, request: Request) -> Invite:
        return (await find(invite, visitor(request), str(request.base_url)))[1]

    @router.delete("/api/invites/{invite}")
    async def withdraw(invite: str, player: PlayerId) -> None:
        await database.write(("DELETE FROM invites WHERE id = ? AND host = ?", (invite, player)))

    @router.post("/api/invites/{invite}/accept")
    async def accept(invite: str, player: PlayerId) -> GameLink:
        host, found = await find(invite, player)
        link = GameLink(game=invite)
        if found.game is None:
            if found.yours:
                raise HTTPException(
                    status.HTTP_409_CONFLICT, "This is your own link. Send it to a friend."
                )
            try:
                await hall.open(host, player, found.choice.color, found.choice.terms(), game=invite)
            except Conflict:
                await find(invite, player)
            bus.publish(f"invite.{invite}", link.model_dump_json())
        return link

    @router.websocket("/ws/invites/{invite}")
    async def wait_for_the_friend(socket: WebSocket, invite: str) -> None:
        async def wait(connection: Connection) -> None:
            found = None
            with bus.subscribed(f"invite.{invite}", connection.send):
                with suppress(HTTPException):
                    _, found = await find(invite, visitor(socket))
                if not (found and found.yours):
                    return connection.close(NOT_FOUND, _GONE)
                if found.game:
                    connection.send(GameLink(game=found.game))
                async for _unwanted in connection.requests(_PONGS):
                    pass

        await sockets.serve(socket, wait)

    return router
