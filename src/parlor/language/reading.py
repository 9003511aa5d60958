"""Reading words as one move in a position."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

import chess

from parlor.language.grammar import GRAMMAR
from parlor.language.intent import (
    Ask,
    Ignore,
    Illegal,
    Intent,
    Meaning,
    Play,
    Unclear,
)
from parlor.language.moves import Description, Position, describe
from parlor.language.words import FILES, PIECES, RANKS, UNKNOWN, Words

MAX_OPTIONS = 8
_MAX_READINGS = 16
_SWAPS = {"to": ("to", "two"), "two": ("two", "to")}


def read_move(words: Words, here: Position) -> Meaning:
    def read(reading: Words) -> Meaning:
        if (said := described(reading)) is not None:
            return resolve(said, here)
        if reading != words:
            return Meaning(Ignore(), GRAMMAR.begins("said_move", reading))
        return Meaning(
            Unclear() if _tried_a_move(words) else Ignore(), GRAMMAR.begins("said_move", words)
        )

    return best(map(read, other_readings(words)))


def best(meanings: Iterable[Meaning]) -> Meaning:
    """Of several readings of the same input, the first that the game can use."""
    unusable: list[Intent] = []
    unfinished = False
    for meaning in meanings:
        unfinished |= meaning.unfinished
        if not isinstance(meaning.intent, Illegal | Unclear | Ignore):
            return Meaning(meaning.intent, unfinished)
        unusable.append(meaning.intent)
    illegal = [intent for intent in unusable if isinstance(intent, Illegal)]
    return Meaning((illegal or unusable)[0], unfinished)


def other_readings(words: Words) -> Iterator[Words]:
    """As given, then with "to" and "two" exchanged: no recogniser tells them apart every time."""
    # An "a" before a piece is its file or, failing that, the article.
    choices = [
        ("a", "the") if word == "a" and after in PIECES else _SWAPS.get(word, (word,))
        for word, after in zip(words, (*words[1:], ""), strict=True)
    ]
    return islice(product(*choices), _MAX_READINGS)


@lru_cache(5_000)
def described(words: Words) -> Description | None:
    slots = GRAMMAR.match("said_move", words)
    if slots is None:
        return None
    said = describe(slots)
    if "bare_will" in slots and said.implies_pawn and not said.promoting:
        return None
    if said.has_source and (said.from_file, said.from_rank) == (said.to_file, said.to_rank):
        return replace(said, from_file=None, from_rank=None)  # The square was said twice.
    return said


def resolve(said: Description, here: Position) -> Meaning:
    named_in_full = said.target is not None or (said.castling and said.long is not None)
    if moves := here.fitting(said):
        # "Pawn takes" may go on to name a square, even if only one capture is legal.
        settled = (
            named_in_full or said.victim is not None or said.en_passant or bool(said.promotion)
        )
        needs_piece = moves[0].promotion is not None and said.promotion is None
        return Meaning(choose(moves), unfinished=needs_piece or not settled)
    if (
        said.capture
        and said.piece
        and said.target is not None
        and not (said.victim or said.en_passant)
    ):
        quiet = here.fitting(replace(said, capture=False))
        if quiet and said.from_file is None:
            return Meaning(Ask(tuple(move.uci() for move in quiet)))
    half_said = here.holds_own_piece(said)
    # With a bare square, the name of the piece that can go there may have been lost.
    piece_lost = said.implies_pawn and bool(here.fitting(said, any_piece=True))
    strike = named_in_full and not half_said and not piece_lost
    return Meaning(Illegal(str(said), strike), unfinished=not strike)


def choose(moves: list[chess.Move]) -> Play | Ask | Unclear:
    if len(moves) == 1:
        return Play(moves[0].uci())
    return Ask(tuple(move.uci() for move in moves)) if len(moves) <= MAX_OPTIONS else Unclear()


def nearly(words: Words, here: Position) -> Meaning | None:
    """A piece and a square with one strange word beside them are worth a question."""
    if words.count(UNKNOWN) != 1 or words[-1] == UNKNOWN or GRAMMAR.find("doubt", words):
        return None
    said = described(tuple(word for word in words if word != UNKNOWN))
    if said is None or said.target is None or not (said.piece or said.has_source):
        return None
    moves = here.fitting(said)
    return Meaning(Ask(tuple(move.uci() for move in moves))) if moves else None


def _tried_a_move(words: Words) -> bool:
    """As "knight f" did, and "bishop to" and a mumble; "okay, so" and "my knight is stuck" did not."""
    named = sum(word in PIECES or word in FILES or word in RANKS for word in words)
    links = sum(word in ("to", "takes") for word in words)
    set_out = len(words) in (3, 4) and words[0] in PIECES and words[1] in ("to", "takes", *FILES)
    only_chess = named > 1 and named + links == len(words) <= 6
    return (set_out or only_chess) and not GRAMMAR.find("doubt", words)
