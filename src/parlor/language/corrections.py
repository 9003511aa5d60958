"""A player changing their mind: in the same breath, or just after the move was played."""

from dataclasses import replace

import chess

from parlor.language.grammar import GRAMMAR
from parlor.language.intent import (
    Ask,
    Ignore,
    Illegal,
    Meaning,
    Play,
    Slip,
    Unclear,
)
from parlor.language.moves import Description, Position, describe
from parlor.language.reading import choose, described, read_move, resolve
from parlor.language.words import PIECES, Words


def corrected(words: Words, here: Position) -> Meaning | None:
    if (parts := _split_at_correction(words)) is None:
        return None
    before, after = parts
    if not after:
        return Meaning(Ignore(), unfinished=True)
    while earlier := _split_at_correction(before):
        before = earlier[1] or earlier[0]
    if not GRAMMAR.begins("said_move", before):
        return None
    return amended(described(before), after, here)


def restarted(words: Words, here: Position) -> Meaning | None:
    """A move that was broken off and begun again: "bishop to, knight f3"."""
    start = max((n for n, word in enumerate(words) if word in PIECES), default=0)
    dropped, again = words[:start], words[start:]
    if not dropped or described(dropped) or not GRAMMAR.begins("said_move", dropped):
        return None
    said = described(again)
    return resolve(said, here) if said and said.target is not None else None


def amended(first: Description | None, after: Words, here: Position) -> Meaning:
    """The second try, which may lean on the first: "bishop c4, sorry, b5"."""
    meaning = read_move(after, here)
    if first is None:
        return meaning
    if (slots := GRAMMAR.match("amendment", after)) is not None:
        part = describe(slots)
        if part.castling and first.castling:
            return resolve(part, here)
        if part.piece and not first.castling:
            promoted = replace(first, promotion=part.piece)
            other_piece = replace(first, piece=part.piece, from_file=None, from_rank=None)
            fitting = here.fitting(promoted if first.promotion else other_piece)
            return Meaning(choose(fitting) if fitting else Unclear(), unfinished=True)
    second = described(after)
    if second and second.implies_pawn and second.from_file is None and first.piece:
        same_piece = here.fitting(replace(second, piece=first.piece))
        if either := list(dict.fromkeys(same_piece + here.fitting(second))):
            return Meaning(choose(either), unfinished=either[0].promotion is not None)
    return meaning


def slip(words: Words, here: Position, played: str) -> Meaning:
    parts = _split_at_correction(words)
    if parts is None or parts[0]:
        return Meaning(Ignore(), unfinished=GRAMMAR.begins("correction", words))
    if not parts[1]:
        # "Sorry" and "wait" are often said to somebody else; alone, they take nothing back.
        return Meaning(Slip() if GRAMMAR.find("retraction", words) else Ignore(), unfinished=True)
    meaning = amended(as_said(played, here), parts[1], here)
    instead = meaning.intent
    # "Wait, knight f6" is thinking aloud. Without a "no", only a whole legal move is a correction.
    retracts = bool(GRAMMAR.find("retraction", words))
    sure_enough = retracts or not meaning.unfinished
    if isinstance(instead, Play | Ask) and instead != Play(played) and sure_enough:
        return replace(meaning, intent=Slip(instead))
    if retracts and isinstance(instead, Illegal):
        return replace(meaning, intent=Slip(replace(instead, strike=False)))
    half_a_move = retracts and meaning.unfinished and not isinstance(instead, Ignore)
    return replace(meaning, intent=Slip(Unclear()) if half_a_move else Ignore())


def as_said(uci: str, here: Position) -> Description:
    move = chess.Move.from_uci(uci)
    return Description(
        piece=here.board.piece_type_at(move.from_square),
        to_file=chess.square_file(move.to_square),
        to_rank=chess.square_rank(move.to_square),
        promotion=move.promotion,
        castling=here.board.is_castling(move),
    )


def _split_at_correction(words: Words) -> tuple[Words, Words] | None:
    """What came before and after the last "no", "sorry", "I mean" or run of such words."""
    spans = GRAMMAR.find("corrections", words)
    return (words[: spans[-1][0]], words[spans[-1][1] :]) if spans else None
