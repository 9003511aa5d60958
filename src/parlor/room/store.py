"""Rooms on the disk: their settings, which game is on which table, and who is muted or kept out."""

from dataclasses import dataclass
from typing import Literal

from parlor.infra.database import Database, Statement
from parlor.infra.time import DAY, date
from parlor.protocol.room import RoomSettings

Sanction = Literal["muted", "removed"]

SANCTIONS: dict[str, Sanction] = {"mute": "muted", "remove": "removed"}
KEPT_UNVISITED = 90 * DAY
"""A guest's room. A member's stays until they close it."""
LISTED = 50


@dataclass
class Record:
    id: str
    admin: str
    settings: RoomSettings
    wall: str = "tables"


def _record(room: str, admin: str, settings: str, wall: str) -> Record:
    return Record(room, admin, RoomSettings.model_validate_json(settings), wall)


def creating(room: Record) -> list[Statement]:
    return [
        (
            "DELETE FROM rooms WHERE visited_at < ? AND admin IN (SELECT id FROM players WHERE name_key IS NULL)",
            (date() - KEPT_UNVISITED,),
        ),
        ("INSERT INTO rooms VALUES (?, ?, '', FALSE, '', 0)", (room.id, room.admin)),
        saving(room),
    ]


def saving(room: Record) -> Statement:
    settings = room.settings
    return (
        "UPDATE rooms SET admin = ?, settings = ?, public = ?, wall = ?, visited_at = ? WHERE id = ?",
        (room.admin, settings.model_dump_json(), settings.public, room.wall, date(), room.id),
    )


def visiting(room: str) -> Statement:
    return "UPDATE rooms SET visited_at = ? WHERE id = ?", (date(), room)


def laying(room: str, number: int, game: str) -> Statement:
    return (
        "INSERT INTO room_games VALUES (?, ?, ?) ON CONFLICT (room, number) DO UPDATE SET game = excluded.game",
        (room, number, game),
    )


def sanctioning(room: str, player: str, sanction: Sanction | None) -> list[Statement]:
    lifting = ("DELETE FROM room_sanctions WHERE room = ? AND player = ?", (room, player))
    adding = ("INSERT INTO room_sanctions VALUES (?, ?, ?)", (room, player, sanction))
    return [lifting, adding] if sanction else [lifting]


async def _find(database: Database, where: str, *values: object) -> list[Record]:
    query = f"SELECT id, admin, settings, wall FROM rooms WHERE {where}"
    return [_record(*row) for row in await database.read(query, *values)]


async def load(database: Database, room: str) -> Record | None:
    return next(iter(await _find(database, "id = ?", room)), None)


async def run_by(database: Database, player: str) -> list[Record]:
    return await _find(database, "admin = ?", player)


async def lately_visited(database: Database) -> list[Record]:
    return await _find(database, "public = TRUE ORDER BY visited_at DESC LIMIT ?", LISTED)


async def live_games(database: Database, room: str) -> dict[int, str]:
    query = "SELECT number, game FROM room_games JOIN games ON id = game WHERE room = ? AND ended_at IS NULL"
    return dict(await database.read(query, room))


async def sanction(database: Database, room: str, player: str) -> Sanction | None:
    query = "SELECT sanction FROM room_sanctions WHERE room = ? AND player = ?"
    return next((found for [found] in await database.read(query, room, player)), None)
