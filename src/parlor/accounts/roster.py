"""What an admin can do to the club and its players. The admin page and `parlor admin` both call this."""

from fastapi import HTTPException, status

from parlor.accounts import tickets
from parlor.infra.database import Database
from parlor.infra.members import name_key
from parlor.protocol.accounts import HouseRules, RosterEntry

DELETED_NAME = "Deleted player"
_RESERVED = {name_key(name) for name in ("Computer", "Guest", "Player", DELETED_NAME)}
_LISTED = 100


async def is_free(database: Database, name: str, asker: str = "") -> bool:
    key = name_key(name)
    taken = await database.read("SELECT 1 FROM players WHERE name_key = ? AND id <> ?", key, asker)
    return not taken and key not in _RESERVED


async def check_name_is_free(database: Database, name: str, asker: str = "") -> None:
    if not await is_free(database, name, asker):
        raise HTTPException(status.HTTP_409_CONFLICT, "That name is taken.")


async def check_name_is_no_members(database: Database, name: str) -> None:
    """Guests may share a name with each other, but not pass as a member."""
    if await database.read("SELECT 1 FROM players WHERE name_key = ?", name_key(name)):
        raise HTTPException(
            status.HTTP_409_CONFLICT, "That is a member's name. Sign in if it is yours."
        )


async def search(database: Database, part_of_name: str = "") -> list[RosterEntry]:
    rows = await database.read_named(
        """SELECT id, name, name_key IS NOT NULL AS member, admin, banned FROM players
        WHERE NOT computer AND NOT deleted AND instr(folded(name), folded(?)) > 0
        ORDER BY name_key IS NULL, name_key, created_at DESC LIMIT ?""",
        part_of_name,
        _LISTED,
    )
    return [RosterEntry(**row) for row in rows]


async def _is_member_and_admin(database: Database, player: str) -> tuple[bool, bool]:
    query = "SELECT name_key IS NOT NULL, admin FROM players WHERE id = ? AND NOT computer AND NOT deleted"
    for member, admin in await database.read(query, player):
        return member, admin
    raise HTTPException(status.HTTP_404_NOT_FOUND, "There is no such player.")


async def rename(database: Database, player: str, name: str) -> None:
    member, _ = await _is_member_and_admin(database, player)
    if member:
        await check_name_is_free(database, name, player)
    else:
        await check_name_is_no_members(database, name)
    await database.write(
        (
            "UPDATE players SET name = ?, name_key = ? WHERE id = ?",
            (name, name_key(name) if member else None, player),
        )
    )


async def ban(database: Database, player: str, *, banned: bool) -> None:
    if (await _is_member_and_admin(database, player))[1]:
        raise HTTPException(status.HTTP_409_CONFLICT, "An admin cannot be banned.")
    await database.write(
        ("UPDATE players SET banned = ? WHERE id = ?", (banned, player)),
        ("DELETE FROM invites WHERE host = ? AND ?", (player, banned)),
    )


async def password_link(database: Database, origin: str, player: str) -> str:
    if not (await _is_member_and_admin(database, player))[0]:
        raise HTTPException(status.HTTP_409_CONFLICT, "A guest has no password.")
    return await tickets.issue(database, origin, "password", player)


async def set_rules(database: Database, rules: HouseRules) -> None:
    await database.write(
        ("UPDATE club SET invite_only = ?, guests = ?", (rules.invite_only, rules.guests))
    )


async def has_admin(database: Database) -> bool:
    return bool(await database.read("SELECT 1 FROM players WHERE admin LIMIT 1"))
