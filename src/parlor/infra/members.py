"""Finding members, and knowing who will not play whom. Several features need both."""

import unicodedata

from fastapi import HTTPException, status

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
