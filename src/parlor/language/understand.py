"""From words to what the player meant. Only the words and legality decide, never a move's merit."""

from dataclasses import replace

from parlor.language.commands import OPEN_ENDED, TOPICS
from parlor.language.corrections import amended, as_said, corrected, restarted, slip
from parlor.language.details import details
from parlor.language.grammar import GRAMMAR
from parlor.language.intent import (
    AT_THE_BOARD,
    Ask,
    Ignore,
    Meaning,
    Order,
    Play,
    Reply,
    Situation,
    Unclear,
)
from parlor.language.moves import Position, describe, position
from parlor.language.reading import choose, described, nearly, other_readings
from parlor.language.words import FILES, NTH, RANKS, Words

MAX_WORDS = 30


def understand(words: Words, situation: Situation) -> Meaning:
    """The meaning of one utterance, given in the grammar's spellings."""
    words = _fluent(words)
    if len(words) > MAX_WORDS:
        return Meaning(Ignore())
    if not words:
        return Meaning(Ignore(), unfinished=True)
    if situation.fen and situation.just_moved:
        return _command(words, situation) or slip(
            words, position(situation.fen), situation.just_moved
        )
    return _reply(words, situation) or _command(words, situation) or _move_or_talk(words, situation)


def _fluent(words: Words) -> Words:
    """Without hesitations and stammers. A doubled file or rank can be meant: "rook d d1", "e to to e4"."""
    kept: list[str] = []
    for word in words:
        meant = (
            word in FILES
            or word in RANKS
            or (word == "to" and not FILES.keys().isdisjoint(kept[-2:]))
        )
        stammer = kept[-1:] == [word] and not meant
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
    if not (situation.fen and situation.options):
        return None
    picks = (
        _pick(reading, position(situation.fen), situation.options)
        for reading in other_readings(words)
    )
    return next(filter(None, picks), None)


def _pick(words: Words, here: Position, options: tuple[str, ...]) -> Meaning | None:
    if (slots := GRAMMAR.match("pick", words)) is None:
        return None
    if "nth" in slots:
        chosen = options[(NTH | RANKS)[slots["nth"][0]] :][:1]
        return Meaning(Play(chosen[0]) if chosen else Unclear())
    said = describe(slots)
    as_promotion = replace(said, piece=None, promotion=said.piece)
    for reading in (as_promotion, said) if said.piece else (said,):
        fitting = [m for m in here.fitting(reading, any_piece=True) if m.uci() in options]
        if fitting:
            # "Knight" may be the start of another move altogether.
            return Meaning(choose(fitting), unfinished=True)
    return None


def _command(words: Words, situation: Situation) -> Meaning | None:
    for topic in situation.topics:
        for reading in (words,) if topic in AT_THE_BOARD else other_readings(words):
            if (slots := GRAMMAR.match(topic, reading)) is not None:
                command = next(command for command in TOPICS[topic] if command in slots)
                # "Repeat" may go on to "repeat moves", and "give up" to "give up smoking".
                goes_on = len(words) <= 2 or command in OPEN_ENDED
                return Meaning(Order(command, details(slots)), unfinished=goes_on)
    return None


def _begins_a_command(words: Words, situation: Situation) -> bool:
    return any(GRAMMAR.begins(topic, words) for topic in situation.topics)


def _move_or_talk(words: Words, situation: Situation) -> Meaning:
    if situation.fen is None:
        return Meaning(Ignore(), unfinished=_begins_a_command(words, situation))
    here = position(situation.fen)
    meaning = amended(
        as_said(situation.retracted, here) if situation.retracted else None, words, here
    )
    if (
        words[-1] == "two"
        and (said := described(words))
        and said.from_file is None
        and here.may_name_a_twin(said)
    ):
        meaning = replace(meaning, unfinished=True)
    if isinstance(meaning.intent, Ignore | Unclear):
        meaning = corrected(words, here) or restarted(words, here) or nearly(words, here) or meaning
    if isinstance(meaning.intent, Ask) and situation.options:
        narrowed = tuple(move for move in meaning.intent.moves if move in situation.options)
        if len(narrowed) == 1 < len(meaning.intent.moves):
            return replace(meaning, intent=Play(narrowed[0]))
    if isinstance(meaning.intent, Ignore) and _begins_a_command(words, situation):
        return Meaning(Ignore(), unfinished=True)
    return meaning
