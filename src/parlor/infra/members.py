"""Finding members, and knowing who will not play whom. Several features need both."""

import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import HTTPException, status

from parlor.infra.bus import Bus
from parlor.infra.database import Database


class NoSuchMember(HTTPException):
    def __init__(self) -> None:
        super().__init__(status.HTTP_404_NOT_FOUND, "No member has that name.")


def name_key(name: str) -> str:
    """Names that differ only in case, width, spacing or unseen joiners are one name."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in folded if c.isprintable() or c.isspace()).split())


async def member_named(database: Database, name: str) -> str:
    for [player] in await database.read(
        "SELECT id FROM players WHERE name_key = ?", name_key(name)
    ):
        return str(player)
    raise NoSuchMember


async def avoided_by(database: Database, player: str) -> frozenset[str]:
    """Everybody who has blocked ``player``, or whom they have blocked."""
    rows = await database.read(
        "SELECT blocked FROM blocks WHERE blocker = ?1 UNION SELECT blocker FROM blocks WHERE blocked = ?1",
        player,
    )
    return frozenset(other for [other] in rows)


@asynccontextmanager
async def avoiding(database: Database, bus: Bus, player: str) -> AsyncIterator[set[str]]:
    """`avoided_by`, kept up to date for as long as a socket is open."""
    avoided = set[str]()

    def replace(everybody: str) -> None:
        avoided.clear()
        avoided.update(everybody.split())

    with bus.subscribed(f"blocks.{player}", replace):
        avoided.update(await avoided_by(database, player))
        yield avoided


async def publish_blocks(database: Database, bus: Bus, *players: str) -> None:
    for player in players:
        if bus.is_heard(f"blocks.{player}"):
            bus.publish(f"blocks.{player}", " ".join(await avoided_by(database, player)))


async def lichess_name(database: Database, player: str) -> str | None:
    rows = await database.read("SELECT username FROM lichess_links WHERE player = ?", player)
    return str(rows[0][0]) if rows else None
