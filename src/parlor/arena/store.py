"""Arenas on the disk. The standings are not stored: they follow from the games."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from parlor.arena.field import Entrant, Field
from parlor.arena.scoring import Outcome
from parlor.infra.database import Database, Statement
from parlor.infra.time import DAY, date
from parlor.play import store as games
from parlor.protocol.arena import ArenaSettings, ListedArena, Stage
from parlor.rules.game import Game

_OUTCOME = TypeAdapter(Outcome)
_LISTED_AFTERWARDS = 30 * DAY
_LISTED = 50


@dataclass(frozen=True)
class Record:
    id: str
    organiser: str
    settings: ArenaSettings

    @property
    def ends_at(self) -> int:
        return self.settings.starts_at + 1_000 * self.settings.length_s

    @property
    def stage(self) -> Stage:
        moment = date()
        return (
            "waiting"
            if moment < self.settings.starts_at
            else "running"
            if moment < self.ends_at
            else "finished"
        )

    def outcome_of(self, game: Game, ended_at: int) -> Outcome:
        assert game.end
        counts = game.end.ending != "aborted" and ended_at < self.ends_at
        return Outcome(
            game.end.winner,
            game.ply,
            tuple(sorted(game.berserk)),
            counts,
            game.end.ending == "no_show",
        )


def creating(arena: Record) -> Statement:
    settings = arena.settings
    return (
        "INSERT INTO arenas VALUES (?, ?, ?, ?, ?, ?)",
        (
            arena.id,
            arena.organiser,
            settings.model_dump_json(),
            settings.listed,
            settings.starts_at,
            arena.ends_at,
        ),
    )


def entering(arena: str, player: str, rating: int, *, withdrawn: bool) -> Statement:
    return (
        """INSERT INTO arena_entrants VALUES (?, ?, ?, ?)
        ON CONFLICT (arena, player) DO UPDATE SET withdrawn = excluded.withdrawn""",
        (arena, player, rating, withdrawn),
    )


def pairing(arena: str, game: str, white: str, black: str) -> Statement:
    return (
        """INSERT INTO arena_games
        SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, NULL FROM arena_games WHERE arena = ?1""",
        (arena, game, white, black),
    )


async def score(database: Database, arena: Record) -> dict[str, Outcome]:
    """Store and return the outcomes of the games that have ended since this was last done."""
    ended = """SELECT game, ended_at FROM arena_games LEFT JOIN games ON id = game
        WHERE arena = ? AND outcome IS NULL AND (ended_at IS NOT NULL OR id IS NULL)"""
    outcomes = {}
    for game, ended_at in await database.read(ended, arena.id):
        found = await games.load(database, game)
        outcomes[game] = (
            arena.outcome_of(found[1], ended_at) if found else Outcome(None, 0, counts=False)
        )
    if outcomes:
        scoring = "UPDATE arena_games SET outcome = ? WHERE game = ?"
        await database.write(
            *(
                (scoring, (_OUTCOME.dump_json(outcome).decode(), game))
                for game, outcome in outcomes.items()
            )
        )
    return outcomes


async def to_come(database: Database, organiser: str) -> int:
    query = "SELECT count(*) FROM arenas WHERE ends_at > ? AND organiser = ?"
    return int((await database.read(query, date(), organiser))[0][0])


async def load(database: Database, arena: str) -> tuple[Record, Field] | None:
    rows = await database.read("SELECT organiser, settings FROM arenas WHERE id = ?", arena)
    if not rows:
        return None
    record, field = (
        Record(arena, rows[0][0], ArenaSettings.model_validate_json(rows[0][1])),
        Field(),
    )
    entrants = "SELECT id, name, rating, withdrawn FROM arena_entrants JOIN players ON id = player WHERE arena = ?"
    for player, name, rating, withdrawn in await database.read(entrants, arena):
        field.entrants[player] = Entrant(player, name, rating, bool(withdrawn))
    await score(database, record)
    played = "SELECT game, white, black, outcome FROM arena_games WHERE arena = ? ORDER BY number"
    for game, white, black, outcome in await database.read(played, arena):
        field.begin(game, white, black)
        if outcome:
            field.finish(game, _OUTCOME.validate_json(outcome))
    return record, field


async def directory(database: Database, player: str) -> list[ListedArena]:
    """The listed ones and the player's own: those still to end, soonest first, and then the latest."""
    query = """SELECT id, organiser, settings,
            (SELECT count(*) FROM arena_entrants WHERE arena = id AND NOT withdrawn)
        FROM arenas WHERE ends_at > ?2 - ?3 AND (listed OR organiser = ?1
            OR EXISTS (SELECT 1 FROM arena_entrants WHERE arena = id AND player = ?1))
        ORDER BY ends_at <= ?2, CASE WHEN ends_at > ?2 THEN starts_at ELSE -ends_at END LIMIT ?4"""
    found = []
    for arena, organiser, settings, entrants in await database.read(
        query, player, date(), _LISTED_AFTERWARDS, _LISTED
    ):
        record = Record(arena, organiser, ArenaSettings.model_validate_json(settings))
        found.append(
            ListedArena(
                id=arena,
                settings=record.settings,
                stage=record.stage,
                entrants=entrants,
                yours=organiser == player,
            )
        )
    return found
