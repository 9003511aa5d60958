"""Putting a PGN file into a member's archive. The page runs this as a process of its own."""

import asyncio
import hashlib
import json
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TextIO

from ftfy import guess_bytes

from parlor.archive.pgn import Unreadable, read_games
from parlor.archive.sheet import OUR_ID, ROSTER, SHEET, Sheet
from parlor.infra.database import Database, Statement, StorageError
from parlor.infra.members import name_key
from parlor.infra.storage.place import Place
from parlor.infra.time import date
from parlor.protocol.archive import ImportProgress, Score
from parlor.rules.terms import COLORS, Color

MAX_IMPORTS = 200_000
MAX_LINE = 1_000_000
_BATCH = 100


class NotPgn(Exception):
    """The rest of the file cannot be read."""


class _Lines:
    """Each line is decoded alone: collections are joined from files in different encodings."""

    def __init__(self, file: TextIO) -> None:
        self._file, self.bytes_read = file, 0

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(MAX_LINE + 1):
            if "\0" in line:
                raise NotPgn("This is not a text file, or it is UTF-16. Save it as PGN in UTF-8.")
            if len(line) > MAX_LINE:
                raise NotPgn(f"A line is longer than {MAX_LINE:,} characters.")
            self.bytes_read += len(line)
            yield guess_bytes(line.encode("latin-1"))[0]


def _played_at(tags: dict[str, str]) -> int:
    """As much of the date as is known. A game with none goes under today."""
    day, time = (
        tags.get("UTCDate", tags["Date"]).replace("-", ".").replace("/", "."),
        tags.get("UTCTime", "00:00:00"),
    )
    for text, form in (
        (f"{day} {time}", "%Y.%m.%d %H:%M:%S"),
        (day, "%Y.%m.%d"),
        (day[:7], "%Y.%m"),
        (day[:4], "%Y"),
    ):
        with suppress(ValueError):
            return int(datetime.strptime(text, form).replace(tzinfo=UTC).timestamp() * 1_000)
    return date()


def _identity(player: str, sheet: Sheet) -> str:
    """The same for a game however its file was laid out or annotated."""
    facts = [
        player,
        [sheet.tags.get(tag) for tag in (*ROSTER, "UTCTime", "FEN")],
        [san for san, _ in sheet.moves],
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]


def sheet_from(pgn: str, result: Score) -> Sheet:
    """For a game that has to be kept whatever its PGN is like. The first in it counts."""
    found = next(read_games(pgn.replace("\0", " ").splitlines(keepends=True)), None)
    sheet = (
        found
        if isinstance(found, Sheet)
        else Sheet(ROSTER | {"Event": "Its moves could not be read"}, [])
    )
    return Sheet(sheet.tags | {"Result": result}, sheet.moves)


def _storing(game: str, player: str, key: str, sheet: Sheet) -> Statement:
    color = next((color for color in COLORS if name_key(sheet.tags[color.title()]) == key), None)
    return shelving(game, player, color, _played_at(sheet.tags), sheet)


def shelving(
    game: str,
    player: str,
    color: Color | None,
    played_at: int,
    sheet: Sheet,
    *,
    uploaded: bool = False,
) -> Statement:
    tags = sheet.tags
    return (
        # The member may delete their account while this is still running.
        """INSERT INTO imports SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10 FROM players
        WHERE id = ?2 AND NOT deleted ON CONFLICT DO NOTHING""",
        (
            game,
            player,
            played_at,
            date(),
            tags["White"],
            tags["Black"],
            color,
            tags["Result"],
            SHEET.dump_json(sheet).decode(),
            uploaded,
        ),
    )


async def _is_there(database: Database, game: str, player: str, sheet: Sheet) -> bool:
    return bool(
        await database.read(
            """SELECT 1 FROM imports WHERE id = ?1 UNION ALL SELECT 1 FROM games
            WHERE id = ?2 AND ((white = ?3 AND white_keeps) OR (black = ?3 AND black_keeps))""",
            game,
            sheet.tags.get(OUR_ID),
            player,
        )
    )


async def import_file(database: Database, player: str, path: Path) -> AsyncIterator[ImportProgress]:
    """Progress after each batch is on the disk. Stopping early loses nothing that was reported."""
    [(key, held)] = await database.read(
        "SELECT name_key, (SELECT count(*) FROM imports WHERE player = ?1) FROM players WHERE id = ?1",
        player,
    )
    imported = there = unreadable = 0
    with path.open(encoding="latin-1") as file:
        size, lines, done = os.fstat(file.fileno()).st_size, _Lines(file), False
        games = read_games(lines)
        while not done:
            new: dict[str, Statement] = {}
            notes, before = list[str](), imported + there + unreadable
            try:
                for sheet in islice(games, _BATCH):
                    if isinstance(sheet, Unreadable):
                        notes.append(f"{sheet}.")
                    elif (game := _identity(player, sheet)) in new or await _is_there(
                        database, game, player, sheet
                    ):
                        there += 1
                    elif held + imported + len(new) < MAX_IMPORTS:
                        new[game] = _storing(game, player, key, sheet)
                    else:
                        raise NotPgn(f"An archive holds at most {MAX_IMPORTS:,} imported games.")
                done = imported + len(new) + there + unreadable + len(notes) - before < _BATCH
            except NotPgn as problem:
                notes, done = [*notes, str(problem)], True
            if not (before or new or there or notes):
                notes = ["No game was found in this file."]
            await database.write(*new.values())
            imported, unreadable = imported + len(new), unreadable + len(notes)
            share = 1 if done else min(1, lines.bytes_read / (size or 1))
            yield ImportProgress(
                share=share,
                imported=imported,
                already_there=there,
                unreadable=unreadable,
                notes=notes,
                done=done,
            )


async def _for_the_page(place: Place, player: str, path: str) -> None:
    database = Database(place)
    with suppress(StorageError, BrokenPipeError):
        async for progress in import_file(database, player, Path(path)):
            print(progress.model_dump_json(), flush=True)
    await database.close()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(15)
    url = input() or None  # As an argument, its password could be seen.
    asyncio.run(_for_the_page(Place(Path(sys.argv[1]), url), *sys.argv[2:]))
