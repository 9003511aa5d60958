"""A copy of each game that a member plays on lichess, so that it has our table, our ears and our archive."""

import hashlib
from contextlib import suppress

from fastapi import APIRouter, HTTPException, status

from parlor.infra import limits
from parlor.infra.database import Conflict, Database
from parlor.infra.identity import Member
from parlor.infra.members import lichess_name
from parlor.lichess import mirror
from parlor.play import store
from parlor.play.hall import Hall
from parlor.protocol.lichess import Report
from parlor.protocol.lobby import GameLink
from parlor.rules.referee import Refused
from parlor.rules.terms import Terms, TimeControl


def routes(database: Database, hall: Hall) -> APIRouter:
    router = APIRouter()

    async def begin(game: str, player: str, report: Report) -> None:
        if not await lichess_name(database, player):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "Link your lichess account first.")
        limits.LICHESS_GAMES.check(player)
        control = (
            TimeControl(report.clock.base_s, report.clock.increment_s) if report.clock else None
        )
        terms = Terms(
            report.mode,
            control,
            strikes=False,
            origin="lichess",
            watchable=report.watchable,
            lichess=report.game,
        )
        opponent, recording = store.outsider(game, report.opponent)
        with suppress(Conflict):
            await hall.open(player, opponent, report.color, terms, game, recording)

    @router.post("/api/lichess/games")
    async def take(report: Report, member: Member) -> GameLink:
        """The same report can be made any number of times, and a whole game in one."""
        game = hashlib.sha256(f"{member.id} {report.game}".encode()).hexdigest()[:16]
        await hall.come_to(game)
        limits.LICHESS_REPORTS.check(member.id)
        try:
            board = mirror.replayed(report)
        except Refused as refusal:
            raise HTTPException(422, str(refusal)) from None
        if not await hall.table(game):
            await begin(game, member.id, report)
        if table := await hall.table(game):
            try:
                await table.act(
                    lambda copy, _: mirror.catching_up(copy, report, board, table.relayed)
                )
            except Refused as refusal:
                raise HTTPException(status.HTTP_503_SERVICE_UNAVAILABLE, str(refusal)) from None
        return GameLink(game=game)

    return router
