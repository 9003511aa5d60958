"""A score sheet: a game as PGN has it, whether it was played here or imported."""

import textwrap
from dataclasses import dataclass
from datetime import UTC, datetime

import chess
from pydantic import TypeAdapter

from parlor.play.store import Pairing
from parlor.protocol.archive import Score
from parlor.rules.events import Ending
from parlor.rules.game import Game
from parlor.rules.terms import COLORS, Color, Millis

ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
"""The seven tags that every game has, in their order, and what stands for an unknown one."""
OUR_ID = "ParlorId"

# The PGN standard's own terms. Any other ending is "normal".
_TERMINATIONS: dict[Ending, str] = {
    "timeout": "time forfeit",
    "strikes": "rules infraction",
    "disconnect": "abandoned",
    "adjudicated": "adjudication",
    "no_show": "abandoned",
    "aborted": "unterminated",
    "unfinished": "unterminated",
}


@dataclass(frozen=True)
class Sheet:
    tags: dict[str, str]
    moves: list[tuple[str, Millis | None]]
    """Each in SAN, with the mover's clock after it."""

    @property
    def start(self) -> str:
        return self.tags.get("FEN", chess.STARTING_FEN)


SHEET = TypeAdapter(Sheet)


def score(winner: Color | None, ending: Ending | None) -> Score:
    if ending in (None, "aborted", "unfinished"):
        return "*"
    return "1/2-1/2" if winner is None else "1-0" if winner == "white" else "0-1"


def sheet_of(pairing: Pairing, game: Game) -> Sheet:
    terms, end, began = game.terms, game.end, datetime.fromtimestamp(pairing.began_at / 1_000, UTC)
    control = terms.time_control
    tags = ROSTER | {
        "Event": f"{'Rated' if terms.rated else 'Casual'} {terms.mode} game",
        "Site": "Parlor",
        "Date": f"{began:%Y.%m.%d}",
        "Round": "-",
        "White": pairing.players["white"].name,
        "Black": pairing.players["black"].name,
        "Result": score(end.winner, end.ending) if end else "*",
        "UTCDate": f"{began:%Y.%m.%d}",
        "UTCTime": f"{began:%H:%M:%S}",
        "TimeControl": f"{control.base_s}+{control.increment_s}" if control else "-",
        "Termination": _TERMINATIONS.get(end.ending, "normal") if end else "unterminated",
        OUR_ID: pairing.game,
    }
    if terms.lichess:
        tags |= {
            "Event": f"lichess game, played {terms.mode}",
            "Site": f"https://lichess.org/{terms.lichess}",
        }
    for color in COLORS:
        if (change := pairing.ratings.get(color)) and change.after:
            before = round(change.before.value)
            tags[f"{color.title()}Elo"] = str(before)
            tags[f"{color.title()}RatingDiff"] = f"{round(change.after.value) - before:+}"
    return Sheet(tags, [(ply.san, ply.clock.left if ply.clock else None) for ply in game.plies])


def as_pgn(sheet: Sheet) -> str:
    """In the standard's strict export format."""
    escaped = {
        name: value.replace("\\", "\\\\").replace('"', '\\"') for name, value in sheet.tags.items()
    }
    tokens, must_number = [], True
    for ply, (san, clock) in enumerate(sheet.moves, chess.Board(sheet.start).ply()):
        number = (
            f"{ply // 2 + 1}{'...' if ply % 2 else '.'}\0" if must_number or ply % 2 == 0 else ""
        )
        tokens.append(number + san)
        if must_number := clock is not None:
            minutes, seconds = divmod((clock or 0) // 1_000, 60)
            tokens.append(f"{{[%clk\0{minutes // 60}:{minutes % 60:02}:{seconds:02}]}}")
    # A NUL stands for each space at which a line must not break.
    moves = textwrap.fill(
        " ".join([*tokens, sheet.tags["Result"]]), 79, break_on_hyphens=False
    ).replace("\0", " ")
    return "".join(f'[{name} "{value}"]\n' for name, value in escaped.items()) + f"\n{moves}\n\n"
