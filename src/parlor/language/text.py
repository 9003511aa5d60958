"""From typed or transcribed text to the grammar's words."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from itertools import islice, product

from anyascii import anyascii

from parlor.language.grammar import GRAMMAR
from parlor.language.intent import Ask, Ignore, Illegal, Meaning, Play, Situation
from parlor.language.reading import best
from parlor.language.understand import understand
from parlor.language.words import (
    FIDE_FILES,
    NATO_FILES,
    NUMBERS,
    PLAIN_PIECES,
    PLAIN_RANKS,
    UNKNOWN,
    Words,
    as_written,
)

MAX_TEXT = 200

SIGNS = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×’", "KQRBNPKQRBNPx'")
_PIECE_LETTERS = dict(zip("pnbrqk", PLAIN_PIECES, strict=True))
_GERMAN_LETTERS = {"s": "knight", "l": "bishop", "t": "rook", "d": "queen"}
_LETTERS = _PIECE_LETTERS | _GERMAN_LETTERS
_MOVE_NUMBER = re.compile(r"^\s*(\d+\s*\.+|\.{2,})\s*(?=\S)")
_PHRASES: dict[re.Pattern[str], str | Callable[[re.Match[str]], str]] = {
    re.compile(r"\b[o0][ -]*[o0][ -]*[o0]\b", re.I): " castle long ",
    re.compile(r"\b[o0][ -]*[o0]\b", re.I): " castle short ",
    re.compile(r"(?<![a-z])e\.? ?p\b\.?", re.I): " en passant ",
    re.compile(r"\b[eoi]n pass? (?:on|aunt|ant)\b", re.I): "en passant",
    re.compile(r"\bfox[ -]trot\b", re.I): "foxtrot",
    re.compile(r"(?<=[18])\s*[=/(]\s*([a-z])\b\)?", re.I): r"\1",
    re.compile(r"\bpre[ -]move\b", re.I): "premove",
    re.compile(r"(?<=\d)\s*\+\s*(?=\d)"): " plus ",
    re.compile(r"="): " equals ",
    re.compile(r"\b([a-h])x([a-h])\b"): r"\1 takes \2",
    re.compile(r"\b([NBRQKP])x([NBRQP])\b"): lambda found: " takes ".join(
        _LETTERS[letter.lower()] for letter in found.groups()
    ),
    re.compile(r"\b([a-h])([1-8])([1-8])\b", re.I): r"\1\2\1\3",
    re.compile(r"(?<=[1-8a-z])[+#]+", re.I): " check ",
}
_NOTATION = re.compile(
    r"(?P<mover>[a-hklnpqrst]?)(?P<file>[a-h]?)(?P<rank>[1-8]?)(?P<link>[x:-]?)"
    r"(?P<target>[a-h][1-8])(?P<promotion>[bdklnpqrst]?)",
    re.I,
)
_NUMBER_WORDS = {number: word for word, number in NUMBERS.items()}
_LONG_NAMES = [*PLAIN_PIECES, *NATO_FILES, *FIDE_FILES, "castle", "takes", "passant"]


def understand_text(text: str, situation: Situation) -> Meaning:
    if len(text) > MAX_TEXT:
        return Meaning(Ignore())
    meanings = [understand(words, situation) for words in readings(text)]
    meaning = best(meanings)
    if isinstance(meaning.intent, Play | Ask | Illegal) and _is_question(text):
        return Meaning(Ignore())
    moves = tuple(dict.fromkeys(m.intent.move for m in meanings if isinstance(m.intent, Play)))
    if len(moves) > 1 and text.isupper():
        return Meaning(Ask(moves))  # "BXC4" does not say whether a bishop or the b-pawn takes.
    return meaning


def _is_question(text: str) -> bool:
    """In "Nf3?" the mark is a comment on the move; after several words, it makes a question."""
    return text.rstrip().endswith("?") and len(_MOVE_NUMBER.sub("", text).split()) > 1


def readings(text: str) -> list[Words]:
    """The ways in which ``text`` can be read, likeliest first."""
    choices = [
        choice
        for token in re.findall(r"[\w']+(?:[:-][\w']+)*", _plain(text))
        for choice in _token_choices(token)
    ]
    return [sum(parts, ()) for parts in islice(product(*choices), 8)]


def _plain(text: str) -> str:
    text = _MOVE_NUMBER.sub("", anyascii(text.translate(SIGNS)))
    for pattern, instead in _PHRASES.items():
        text = pattern.sub(instead, text)
    return text


def _token_choices(token: str) -> list[list[Words]]:
    if notation := _NOTATION.fullmatch(token):
        return [_notation(notation)]
    if len(parts := re.findall(r"[a-z']+|\d+(?:st|nd|rd|th)?", token, re.I)) > 1:
        return [choice for part in parts for choice in _token_choices(part)]
    if token.isdigit():
        # Transcribers hear "a three" as 83, and "to a three" as 283.
        digits = re.sub(r"8(?=[1-8]$)", "a", token) if len(token) <= 3 else UNKNOWN
        return [[tuple(word for digit in digits for word in _word(digit)), *_number(token)]]
    return [[_word(token.lower().strip("'"))]]


def _number(digits: str) -> list[Words]:
    """As a count of minutes or moves, if it is too large for a rank."""
    number = int(digits) if len(digits) == 2 else 0
    parts = (number,) if number in _NUMBER_WORDS else (number - number % 10, number % 10)
    known = number > 9 and all(part in _NUMBER_WORDS for part in parts)
    return [tuple(_NUMBER_WORDS[part] for part in parts)] if known else []


def _word(word: str) -> Words:
    words = as_written(word)
    if all(map(GRAMMAR.knows, words)):
        return words
    typos = get_close_matches(word, _LONG_NAMES, n=1, cutoff=0.82) if len(word) > 4 else []
    return (typos[0] if typos and typos[0][0] == word[0] else UNKNOWN,)


def _notation(found: re.Match[str]) -> list[Words]:
    """A leading b is the bishop or the b-file, and a d the German queen: its case says which first."""
    mover, file, rank, link, target, promotion = (part.lower() for part in found.groups())
    rest = (
        *file,
        *(("rank",) if rank and not file and mover not in "abcdefgh" else ()),
        *(PLAIN_RANKS[int(digit) - 1] for digit in rank),
        *(("takes",) if link in ("x", ":") else ()),
        target[0],
        PLAIN_RANKS[int(target[1]) - 1],
        *(_LETTERS[letter] for letter in promotion),
    )
    # Nobody writes "bb3" for the pawn, so a b-file move by "b" is the bishop's.
    is_file = (
        mover in "abcdefgh" and not file and (bool(rank) or mover != target[0] or mover != "b")
    )
    as_file = [(*mover, *rest)] if is_file else []
    as_piece = (
        [(_LETTERS[mover], *rest)]
        if mover in _LETTERS and (file or not rank or not is_file)
        else []
    )
    if found["mover"] == "B" and as_piece:
        return as_piece + (as_file if link else [])
    return as_file + (as_piece if found["mover"] != "d" else []) or [(UNKNOWN,)]
