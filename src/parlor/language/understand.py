"""From words to what the player meant. Only the words and legality decide, never a move's merit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product

import chess

from parlor.language.grammar import GRAMMAR, Command
from parlor.language.intent import (
    Ask,
    Ignore,
    Illegal,
    Intent,
    Meaning,
    Order,
    Play,
    Reply,
    Situation,
    Slip,
    Unclear,
)
from parlor.language.moves import Description, Position, describe, position
from parlor.language.words import FILES, NTH, PIECES, RANKS, UNKNOWN, Words

MAX_WORDS = 30
MAX_OPTIONS = 4

_MAX_READINGS = 16
_SWAPS = {"to": ("to", "two"), "two": ("two", "to")}
_NOTHING = Meaning(Ignore())


def understand(words: Words, situation: Situation) -> Meaning:
    """The meaning of one utterance, given in the grammar's spellings."""
    words = _fluent(words)
    if len(words) > MAX_WORDS:
        return _NOTHING
    if not words:
        return Meaning(Ignore(), unfinished=True)
    if situation.fen and situation.just_moved:
        return _slip(words, position(situation.fen), situation.just_moved)
    return _reply(words, situation) or _command(words) or _move_or_talk(words, situation)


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


def _fluent(words: Words) -> Words:
    """Without hesitations and stammers. A doubled file or rank can be meant: "rook d d1"."""
    kept: list[str] = []
    for word in words:
        stammer = kept[-1:] == [word] and word not in FILES and word not in RANKS and word != "to"
        if word != "um" and not stammer:
            kept.append(word)
    return tuple(kept)


def _reply(words: Words, situation: Situation) -> Meaning | None:
    if situation.yes_or_no or situation.options:
        if GRAMMAR.match("no", words) is not None:
            return Meaning(Reply(yes=False), unfinished=situation.fen is not None)
        if GRAMMAR.match("yes", words) is not None:
            # "Yeah" may be only the way into a move.
            return Meaning(
                Reply(yes=True), bool(situation.fen) and GRAMMAR.begins("said_move", words)
            )
    if not (situation.fen and situation.options) or (slots := GRAMMAR.match("pick", words)) is None:
        return None
    if "nth" in slots:
        chosen = situation.options[(NTH | RANKS)[slots["nth"][0]] :][:1]
        return Meaning(Play(chosen[0]) if chosen else Unclear())
    said, here = describe(slots), position(situation.fen)
    as_promotion = replace(said, piece=None, promotion=said.piece)
    for reading in (as_promotion, said) if said.piece else (said,):
        fitting = [m for m in here.fitting(reading, any_piece=True) if m.uci() in situation.options]
        if fitting:
            # "Knight" may be the start of another move altogether.
            return Meaning(_choose(fitting), unfinished=True)
    return None


def _command(words: Words) -> Meaning | None:
    slots = GRAMMAR.match("command", words)
    if slots is None:
        return None
    # "Repeat" may go on to "repeat moves", and "draw" to "draw declined".
    return Meaning(Order(Command(next(iter(slots)))), unfinished=len(words) == 1)


def _move_or_talk(words: Words, situation: Situation) -> Meaning:
    if situation.fen is None:
        return Meaning(Ignore(), unfinished=GRAMMAR.begins("command", words))
    here = position(situation.fen)
    meaning = _amended(
        _as_said(situation.retracted, here) if situation.retracted else None, words, here
    )
    if (
        words[-1] == "two"
        and (said := _described(words))
        and said.from_file is None
        and here.may_name_a_twin(said)
    ):
        meaning = replace(meaning, unfinished=True)
    if isinstance(meaning.intent, Ignore | Unclear):
        meaning = (
            _corrected(words, here) or _restarted(words, here) or _nearly(words, here) or meaning
        )
    if isinstance(meaning.intent, Ask) and situation.options:
        narrowed = tuple(move for move in meaning.intent.moves if move in situation.options)
        if len(narrowed) == 1 < len(meaning.intent.moves):
            return replace(meaning, intent=Play(narrowed[0]))
    if isinstance(meaning.intent, Ignore) and GRAMMAR.begins("command", words):
        return Meaning(Ignore(), unfinished=True)
    return meaning


def _readings(words: Words) -> Iterator[Words]:
    """As given, then with "to" and "two" exchanged: no recogniser tells them apart every time."""
    # An "a" before a piece is its file or, failing that, the article.
    choices = [
        ("a", "the") if word == "a" and after in PIECES else _SWAPS.get(word, (word,))
        for word, after in zip(words, (*words[1:], ""), strict=True)
    ]
    return islice(product(*choices), _MAX_READINGS)


def _described(words: Words) -> Description | None:
    slots = GRAMMAR.match("said_move", words)
    if slots is None:
        return None
    said = describe(slots)
    if "bare_will" in slots and said.implies_pawn and not said.promoting:
        return None
    if said.has_source and (said.from_file, said.from_rank) == (said.to_file, said.to_rank):
        return replace(said, from_file=None, from_rank=None)  # The square was said twice.
    return said


def _move(words: Words, here: Position) -> Meaning:
    def read(reading: Words) -> Meaning:
        if (said := _described(reading)) is not None:
            return _resolve(said, here)
        if reading != words:
            return Meaning(Ignore(), GRAMMAR.begins("said_move", reading))
        return Meaning(
            Unclear() if _tried_a_move(words) else Ignore(), GRAMMAR.begins("said_move", words)
        )

    return best(map(read, _readings(words)))


def _tried_a_move(words: Words) -> bool:
    """As "knight f" did, and "bishop to" and a mumble; "okay, so" and "my knight is stuck" did not."""
    named = sum(word in PIECES or word in FILES or word in RANKS for word in words)
    links = sum(word in ("to", "takes") for word in words)
    set_out = len(words) in (3, 4) and words[0] in PIECES and words[1] in ("to", "takes", *FILES)
    only_chess = named > 1 and named + links == len(words) <= 6
    return (set_out or only_chess) and not GRAMMAR.find("doubt", words)


def _choose(moves: list[chess.Move]) -> Play | Ask | Unclear:
    if len(moves) == 1:
        return Play(moves[0].uci())
    return Ask(tuple(move.uci() for move in moves)) if len(moves) <= 2 * MAX_OPTIONS else Unclear()


def _resolve(said: Description, here: Position) -> Meaning:
    named_in_full = said.target is not None or (said.castling and said.long is not None)
    if moves := here.fitting(said):
        # "Pawn takes" may go on to name a square, even if only one capture is legal.
        settled = (
            named_in_full or said.victim is not None or said.en_passant or bool(said.promotion)
        )
        needs_piece = moves[0].promotion is not None and said.promotion is None
        return Meaning(_choose(moves), unfinished=needs_piece or not settled)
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


def _split_at_correction(words: Words) -> tuple[Words, Words] | None:
    """What came before and after the last "no", "sorry", "I mean" or run of such words."""
    spans = GRAMMAR.find("corrections", words)
    return (words[: spans[-1][0]], words[spans[-1][1] :]) if spans else None


def _corrected(words: Words, here: Position) -> Meaning | None:
    if (parts := _split_at_correction(words)) is None:
        return None
    before, after = parts
    if not after:
        return Meaning(Ignore(), unfinished=True)
    while earlier := _split_at_correction(before):
        before = earlier[1] or earlier[0]
    if not GRAMMAR.begins("said_move", before):
        return None
    return _amended(_described(before), after, here)


def _restarted(words: Words, here: Position) -> Meaning | None:
    """A move that was broken off and begun again: "bishop to, knight f3"."""
    start = max((n for n, word in enumerate(words) if word in PIECES), default=0)
    dropped, again = words[:start], words[start:]
    if not dropped or _described(dropped) or not GRAMMAR.begins("said_move", dropped):
        return None
    said = _described(again)
    return _resolve(said, here) if said and said.target is not None else None


def _amended(first: Description | None, after: Words, here: Position) -> Meaning:
    """The second try, which may lean on the first: "bishop c4, sorry, b5"."""
    meaning = _move(after, here)
    if first is None:
        return meaning
    if (slots := GRAMMAR.match("amendment", after)) is not None:
        part = describe(slots)
        if part.castling and first.castling:
            return _resolve(part, here)
        if part.piece and not first.castling:
            promoted = replace(first, promotion=part.piece)
            other_piece = replace(first, piece=part.piece, from_file=None, from_rank=None)
            fitting = here.fitting(promoted if first.promotion else other_piece)
            return Meaning(_choose(fitting) if fitting else Unclear(), unfinished=True)
    second = _described(after)
    if second and second.implies_pawn and second.from_file is None and first.piece:
        same_piece = here.fitting(replace(second, piece=first.piece))
        if either := list(dict.fromkeys(same_piece + here.fitting(second))):
            return Meaning(_choose(either), unfinished=either[0].promotion is not None)
    return meaning


def _nearly(words: Words, here: Position) -> Meaning | None:
    """A piece and a square with one strange word beside them are worth a question."""
    if words.count(UNKNOWN) != 1 or words[-1] == UNKNOWN or GRAMMAR.find("doubt", words):
        return None
    said = _described(tuple(word for word in words if word != UNKNOWN))
    if said is None or said.target is None or not (said.piece or said.has_source):
        return None
    moves = here.fitting(said)
    return Meaning(Ask(tuple(move.uci() for move in moves))) if moves else None


def _slip(words: Words, here: Position, played: str) -> Meaning:
    parts = _split_at_correction(words)
    if parts is None or parts[0]:
        return _command(words) or Meaning(Ignore(), unfinished=GRAMMAR.begins("correction", words))
    if not parts[1]:
        # "Sorry" and "wait" are often said to somebody else; alone, they take nothing back.
        return Meaning(Slip() if GRAMMAR.find("retraction", words) else Ignore(), unfinished=True)
    meaning = _amended(_as_said(played, here), parts[1], here)
    instead = meaning.intent
    # "Wait, knight f6" is thinking aloud. Without a "no", only a whole legal move is a correction.
    retracts = bool(GRAMMAR.find("retraction", words))
    legal = isinstance(instead, Play | Ask) and instead != Play(played)
    if isinstance(instead, Play | Ask) and legal and (retracts or not meaning.unfinished):
        return replace(meaning, intent=Slip(instead))
    if retracts and isinstance(instead, Illegal):
        return replace(meaning, intent=Slip(replace(instead, strike=False)))
    half_a_move = retracts and meaning.unfinished and not isinstance(instead, Ignore)
    return replace(meaning, intent=Slip(Unclear()) if half_a_move else Ignore())


def _as_said(uci: str, here: Position) -> Description:
    move = chess.Move.from_uci(uci)
    return Description(
        piece=here.board.piece_type_at(move.from_square),
        to_file=chess.square_file(move.to_square),
        to_rank=chess.square_rank(move.to_square),
        promotion=move.promotion,
        castling=here.board.is_castling(move),
    )
