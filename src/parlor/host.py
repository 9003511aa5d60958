"""`parlor admin` and `parlor import`. They work on the database, whether or not the club is running."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tqdm import tqdm

from parlor.accounts import roster, tickets
from parlor.archive.importer import import_file
from parlor.infra.database import Database
from parlor.infra.identity import house_rules
from parlor.infra.members import member_named
from parlor.infra.origin import last_address
from parlor.infra.settings import Settings
from parlor.protocol.accounts import TicketKind
from parlor.protocol.players import tidy_name


class Host:
    def __init__(self, database: Database, origin: str) -> None:
        self._database, self._origin = database, origin

    @classmethod
    @asynccontextmanager
    async def of(cls, settings: Settings) -> AsyncIterator["Host"]:
        settings.place.check_has_a_club()
        database = Database(settings.place)
        try:
            origin = settings.public_origin or await last_address(database) or settings.origin
            yield cls(database, origin)
        finally:
            await database.close()

    async def link(self, kind: TicketKind) -> None:
        print(await tickets.issue(self._database, self._origin, kind))

    async def password_link(self, name: str) -> None:
        print(
            await roster.password_link(
                self._database, self._origin, await member_named(self._database, name)
            )
        )

    async def players(self, part_of_name: str) -> None:
        for player in await roster.search(self._database, part_of_name):
            standing = (
                "banned"
                if player.banned
                else "admin"
                if player.admin
                else "member"
                if player.member
                else "guest"
            )
            print(f"{standing:7} {player.name}")

    async def ban(self, name: str, *, banned: bool) -> None:
        await roster.ban(self._database, await member_named(self._database, name), banned=banned)
        print(f"{name} is {'banned' if banned else 'not banned'}.")

    async def rename(self, name: str, new_name: str) -> None:
        await roster.rename(
            self._database, await member_named(self._database, name), tidy_name(new_name)
        )
        print(f"{name} is now {tidy_name(new_name)}.")

    async def rules(self, **changes: bool | None) -> None:
        given = {rule: value for rule, value in changes.items() if value is not None}
        rules = (await house_rules(self._database)).model_copy(update=given)
        await roster.set_rules(self._database, rules)
        print("Joining is by invitation." if rules.invite_only else "Anyone may join.")
        print("Guests may play." if rules.admits(member=False) else "Guests may not play.")

    async def import_games(self, name: str, files: list[Path]) -> None:
        """Exits with 1 if any game could not be read."""
        member, unreadable = await member_named(self._database, name), 0
        for file in files:
            with tqdm(
                total=1,
                desc=file.name,
                leave=False,
                disable=None,
                bar_format="{l_bar}{bar}| {remaining}",
            ) as bar:
                async for progress in import_file(self._database, member, file):
                    bar.update(progress.share - bar.n)
                    for note in progress.notes:
                        bar.write(f"{file}: {note}", file=sys.stderr)
            print(
                f"{file}: {progress.imported} imported, {progress.already_there} already there, "
                f"{progress.unreadable} not read."
            )
            unreadable += progress.unreadable
        if unreadable:
            sys.exit(1)
