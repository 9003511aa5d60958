"""Games on the disk: one row for who plays what, and one for each event."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from parlor.infra.database import Database, Statement
from parlor.infra.time import date
from parlor.protocol.club import Player
from parlor.rules.events import Ended, Event, Moved
from parlor.rules.game import Game
from parlor.rules.terms import Color, Terms

TERMS = TypeAdapter(Terms)
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


@dataclass(frozen=True, slots=True)
class Pairing:
    game: str
    ids: dict[Color, str]
    players: dict[Color, Player]

    def color_of(self, player: str | None) -> Color | None:
        return next((color for color, seated in self.ids.items() if seated == player), None)


def opening(game: str, white: str, black: str, terms: Terms) -> Statement:
    return (
        "INSERT INTO games (id, white, black, terms, began_at) VALUES (?, ?, ?, ?, ?)",
        (game, white, black, TERMS.dump_json(terms).decode(), date()),
    )


def recording(game: str, version: int, events: list[Event]) -> list[Statement]:
    """The statements that append ``events`` after ``version``. Its key stops a second writer."""
    statements: list[Statement] = []
    for number, event in enumerate(events, version + 1):
        words = event.words if isinstance(event, Moved) else ""
        body = _EVENT.dump_json(event, exclude={"words"}).decode()
        statements.append(
            (
                "INSERT INTO events VALUES (?, ?, ?, ?, ?)",
                (game, number, date(), body, words or None),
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


async def load(database: Database, game_id: str) -> tuple[Pairing, Game] | None:
    """The game as it was left, with its clocks standing still."""
    rows = await database.read(
        """SELECT terms, w.id, w.name, w.computer, b.id, b.name, b.computer FROM games
        JOIN players w ON w.id = white JOIN players b ON b.id = black WHERE games.id = ?""",
        game_id,
    )
    if not rows:
        return None
    terms, white, white_name, white_computer, black, black_name, black_computer = rows[0]
    players: dict[Color, Player] = {
        "white": Player(name=white_name, computer=white_computer),
        "black": Player(name=black_name, computer=black_computer),
    }
    game = Game(TERMS.validate_json(terms))
    history = "SELECT event, words FROM events WHERE game = ? ORDER BY version"
    for body, words in await database.read(history, game_id):
        event = _EVENT.validate_json(body)
        game.apply(replace(event, words=words) if words and isinstance(event, Moved) else event, 0)
    game.stop_clocks()
    return Pairing(game_id, {"white": white, "black": black}, players), game


async def live_games(database: Database) -> list[str]:
    return [game for [game] in await database.read("SELECT id FROM games WHERE ended_at IS NULL")]
