"""Each player's own games, played here or imported. Every query is for one player."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import chess

from parlor.archive.sheet import SHEET, Sheet, score, sheet_of
from parlor.infra.database import Database, Statement
from parlor.language import announce
from parlor.play import store, views
from parlor.protocol.archive import ArchivedGame, GamePage, GameSummary, Search
from parlor.protocol.game import PlayedMove
from parlor.rules.game import Game
from parlor.rules.terms import COLORS, Color, other

PAGE = 25

_PLAYED = """SELECT games.id, '{you}', whites.name, blacks.name, terms, began_at, winner, ending, NULL, FALSE
    FROM games JOIN players whites ON whites.id = white JOIN players blacks ON blacks.id = black
    WHERE {you} = ?1 AND {you}_keeps AND coalesce(ending, '') <> 'aborted' AND ?2 IN ('', mode)
    AND (?3 = '' OR (ending <> 'unfinished' AND ?3 =
        CASE winner WHEN '{you}' THEN 'won' WHEN '{them}' THEN 'lost' ELSE 'drawn' END))
    AND (?4 = '' OR instr(folded({them}s.name), folded(?4)) > 0)
    AND began_at BETWEEN ?5 AND ?6 AND (began_at, games.id) < (?6, ?7)"""
_IMPORTED = """SELECT id, color, white, black, NULL, played_at, NULL, NULL, result, uploaded FROM imports
    WHERE player = ?1 AND ?2 IN ('', 'imported')
    AND (?3 = '' OR ?3 = CASE WHEN result = '1/2-1/2' THEN 'drawn' WHEN result = '*' OR color IS NULL THEN ''
        WHEN (result = '1-0') = (color = 'white') THEN 'won' ELSE 'lost' END)
    AND (?4 = '' OR (coalesce(color, '') <> 'white' AND instr(folded(white), folded(?4)) > 0)
        OR (coalesce(color, '') <> 'black' AND instr(folded(black), folded(?4)) > 0))
    AND played_at BETWEEN ?5 AND ?6 AND (played_at, id) < (?6, ?7)"""
_LISTING = (
    " UNION ALL ".join(
        [*(_PLAYED.format(you=color, them=other(color)) for color in COLORS), _IMPORTED]
    )
    + " ORDER BY 6 DESC, 1 DESC LIMIT ?8"
)


@dataclass(frozen=True)
class Kept:
    id: str
    you: Color | None
    sheet: Sheet
    played_here: Game | None = None

    def in_full(self, *, placements: bool = True) -> ArchivedGame:
        """Writing out each position is most of the work, and only a replay needs them."""
        game, you = self.played_here, self.you
        moves = (
            views.played_moves(game, you, placements=placements)
            if game and you
            else _imported_moves(self.sheet, placements)
        )
        return ArchivedGame(
            id=self.id, you=you, tags=self.sheet.tags, start=self.sheet.start, moves=moves
        )


def _imported_moves(sheet: Sheet, placements: bool) -> list[PlayedMove]:
    board = chess.Board(sheet.start)
    return [
        PlayedMove(
            uci=board.push_san(san).uci(),
            placement=board.board_fen() if placements else None,
            san=san,
            name=announce.move(san),
            clock_ms=clock,
            input=None,
            words="",
        )
        for san, clock in sheet.moves
    ]


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, player: str, search: Search) -> GamePage:
        """Newest first. A page starts after the last game of the one before, so new games shift nothing."""
        moment, _, game = search.after.partition(".")
        until, before = (int(moment), game) if game else (search.until, "~")
        rows = await self._database.read(
            _LISTING,
            player,
            search.mode or "",
            search.result or "",
            search.opponent.strip(),
            search.since,
            until,
            before,
            PAGE + 1,
        )
        games = [
            GameSummary(
                id=game,
                you=you,
                white=white,
                black=black,
                terms=terms and store.TERMS.validate_json(terms),
                played_at=played_at,
                score=result or score(winner, ending),
                uploaded=uploaded,
                live=not (result or ending),
            )
            for game, you, white, black, terms, played_at, winner, ending, result, uploaded in rows[
                :PAGE
            ]
        ]
        return GamePage(
            games=games, next=f"{games[-1].played_at}.{games[-1].id}" if rows[PAGE:] else None
        )

    async def find(self, player: str, game_id: str) -> Kept | None:
        """A finished game of the player's own. Any other is as unknown as one that never was."""
        for color, sheet in await self._database.read(
            "SELECT color, sheet FROM imports WHERE id = ? AND player = ?", game_id, player
        ):
            return Kept(game_id, color, SHEET.validate_json(sheet))
        own = "SELECT 1 FROM games WHERE id = ? AND ? IN (white, black) AND ended_at IS NOT NULL"
        found = (
            await store.load(self._database, game_id)
            if await self._database.read(own, game_id, player)
            else None
        )
        you = found[0].color_of(player) if found else None
        return Kept(game_id, you, sheet_of(*found), found[1]) if found and you else None

    async def matching(self, player: str, search: Search) -> AsyncIterator[Kept]:
        """One at a time, so that an archive of any size neither fills the memory nor holds up a move."""
        after: str | None = search.after
        while after is not None:
            page = await self.page(player, search.model_copy(update={"after": after}))
            for listed in page.games:
                if kept := await self.find(player, listed.id):
                    yield kept
            after = page.next

    async def every_game(self, player: str) -> AsyncIterator[ArchivedGame]:
        async for kept in self.matching(player, Search()):
            yield kept.in_full(placements=False)

    def deleting(self, player: str, game: str = "") -> list[Statement]:
        """Take one game, or all, off a player's shelf with their words. The opponent's copy stays."""
        values, one = (player, game), "?2 IN ('', games.id) AND ended_at IS NOT NULL"
        statements = [
            "DELETE FROM imports WHERE player = ?1 AND ?2 IN ('', id)",
            """DELETE FROM upload_keepers WHERE ?2 IN ('', copy)
            AND steam_id IN (SELECT subject FROM sign_ins WHERE service = 'steam' AND player = ?1)""",
        ]
        for you in COLORS:
            mine, them = f"{you} = ?1 AND {one}", other(you)
            statements += [
                f"""UPDATE events SET words = NULL
                WHERE speaker = '{you}' AND game IN (SELECT id FROM games WHERE {mine})""",
                f"UPDATE games SET {you}_keeps = FALSE WHERE {mine}",
                f"""DELETE FROM games WHERE {mine}
                AND (NOT {them}_keeps OR (SELECT computer FROM players WHERE players.id = {them}))""",
            ]
        return [(statement, values) for statement in statements]
