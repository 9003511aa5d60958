"""Members whom a member will not meet in a pool, an advert, a challenge or a friend link."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, status

from parlor.infra.bus import Bus
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database
from parlor.infra.identity import Member
from parlor.infra.members import member_named, publish_blocks
from parlor.lobby.lobby import Lobby
from parlor.protocol.lobby import ChallengesChanged

Named = Annotated[str, Query(max_length=256)]


def routes(database: Database, bus: Bus, cluster: Cluster, lobby: Lobby) -> APIRouter:
    router = APIRouter(prefix="/api/blocks")

    @cluster.share
    async def changed(blocker: str, other: str) -> None:
        await publish_blocks(database, bus, blocker, other)
        lobby.tell(blocker, ChallengesChanged())

    @router.get("")
    async def blocked(member: Member) -> list[str]:
        query = "SELECT name FROM blocks JOIN players ON id = blocked WHERE blocker = ? ORDER BY name_key"
        return [name for [name] in await database.read(query, member.id)]

    @router.put("")
    async def block(name: Named, member: Member) -> None:
        if (other := await member_named(database, name)) == member.id:
            raise HTTPException(status.HTTP_409_CONFLICT, "You cannot block yourself.")
        await database.write(
            ("INSERT INTO blocks VALUES (?, ?) ON CONFLICT DO NOTHING", (member.id, other))
        )
        await changed.everywhere(member.id, other)

    @router.delete("")
    async def unblock(name: Named, member: Member) -> None:
        other = await member_named(database, name)
        await database.write(
            ("DELETE FROM blocks WHERE blocker = ? AND blocked = ?", (member.id, other))
        )
        await changed.everywhere(member.id, other)

    return router
