"""Games on the disk: one row for who plays what, and one for each event."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from parlor.infra.database import Database, Statement
from parlor.infra.time import date
from parlor.play import ratings
from parlor.play.ratings import Change
from parlor.protocol.players import Player
from parlor.rules.events import Ended, Event, Moved
from parlor.rules.game import Game
from parlor.rules.terms import COLORS, Color, Terms

TERMS = TypeAdapter(Terms)
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


@dataclass(frozen=True, slots=True)
class Pairing:
    game: str
    ids: dict[Color, str]
    players: dict[Color, Player]
    ratings: dict[Color, Change]
    began_at: int
    keepers: set[Color]
    """Who has not deleted the game. To anybody else it does not exist."""

    def color_of(self, player: str) -> Color | None:
        return next((color for color in self.keepers if self.ids[color] == player), None)


def opening(game: str, white: str, black: str, terms: Terms) -> Statement:
    return (
        "INSERT INTO games (id, white, black, terms, mode, began_at) VALUES (?, ?, ?, ?, ?, ?)",
        (game, white, black, TERMS.dump_json(terms).decode(), terms.mode, date()),
    )


def outsider(game: str, name: str) -> tuple[str, Statement]:
    """The id of an opponent who has no seat of their own, and what records them."""
    player = f"outsider.{game}"
    columns = "(id, name, computer, created_at) VALUES (?, ?, TRUE, ?)"
    return player, (f"INSERT INTO players {columns}", (player, name, date()))


def recording(game: str, version: int, mover: Color, events: list[Event]) -> list[Statement]:
    """The statements that append ``events`` after ``version``. Its key stops a second writer."""
    statements: list[Statement] = []
    for number, event in enumerate(events, version + 1):
        words = event.words if isinstance(event, Moved) else ""
        body = _EVENT.dump_json(event, exclude={"words"}).decode()
        statements.append(
            (
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
                (game, number, date(), body, words or None, mover if words else None),
            )
        )
        if isinstance(event, Ended):
            statements.append(
                (
                    "UPDATE games SET ended_at = ?, winner = ?, ending = ? WHERE id = ?",
                    (date(), event.winner, event.ending, game),
                )
            )
    return statements


async def events(database: Database, game: str, after: int = 0) -> list[Event]:
    history = "SELECT event, words FROM events WHERE game = ? AND version > ? ORDER BY version"
    return [
        replace(event, words=words)
        if isinstance(event := _EVENT.validate_json(body), Moved) and words
        else event
        for body, words in await database.read(history, game, after)
    ]


async def pairing(database: Database, game: str) -> tuple[Pairing, Terms] | None:
    rows = await database.read(
        """SELECT terms, began_at, ended_at, players.id, name, computer, name_key IS NOT NULL,
            CASE players.id WHEN white THEN white_keeps ELSE black_keeps END
        FROM games JOIN players ON players.id IN (white, black) WHERE games.id = ?
        ORDER BY players.id = black""",
        game,
    )
    if not rows:
        return None
    terms, (began_at, ended_at) = TERMS.validate_json(rows[0][0]), rows[0][1:3]
    found = Pairing(game, {}, {}, {}, began_at, set())
    changes = await ratings.of_game(database, game) if terms.rated and ended_at else {}
    for color, (*_, player, name, computer, member, keeps) in zip(COLORS, rows, strict=True):
        found.ids[color] = player
        found.players[color] = Player(name=name, computer=computer, member=member)
        if keeps:
            found.keepers.add(color)
        if player in changes:
            found.ratings[color] = changes[player]
        elif member and ended_at is None:
            found.ratings[color] = Change((await ratings.current(database, player, terms.mode))[0])
    return found, terms


async def load(database: Database, game_id: str) -> tuple[Pairing, Game] | None:
    """The game as it was left, with its clocks standing still."""
    if (found := await pairing(database, game_id)) is None:
        return None
    game = Game(found[1])
    for event in await events(database, game_id):
        game.apply(event, 0)
    game.stop_clocks()
    return found[0], game


async def live_games_of(database: Database, player: str) -> dict[str, Terms]:
    query = " UNION ALL ".join(
        f"SELECT id, terms FROM games WHERE {color} = ?1 AND ended_at IS NULL" for color in COLORS
    )
    return {game: TERMS.validate_json(terms) for game, terms in await database.read(query, player)}


async def games_without_an_owner(database: Database) -> list[str]:
    query = """SELECT id FROM games WHERE ended_at IS NULL
        AND NOT EXISTS (SELECT 1 FROM leases WHERE thing = 'game.' || id)"""
    return [game for [game] in await database.read(query)]
