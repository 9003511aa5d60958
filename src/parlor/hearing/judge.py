"""From guesses at the words to a decision: play, ask, refuse or ignore.

Every guess is read by the grammar, and guesses that mean the same add up. A guess is weighed by its
sound and by how often players say that kind of thing: a legal move far more often than any one
illegal move. How good a move is plays no part.
"""

from collections import defaultdict
from dataclasses import replace
from heapq import nlargest

from parlor.hearing.verdict import Verdict
from parlor.language.commands import TOPICS, Command, Topic
from parlor.language.grammar import GRAMMAR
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
from parlor.language.understand import understand
from parlor.language.words import UNKNOWN, Words

# `training.calibration` checks these against the validation set.
PRIORS = {
    Play: 1.0,
    Slip: 1.0,
    Reply: 1.0,
    Ask: 0.1,
    Order: 0.3,
    Illegal: 0.015,
    Unclear: 0.005,
    Ignore: 0.03,
}
JUMBLE = 0.2
TEMPERATURE = 1.0
# The belief that it takes to do each thing.
STRIKE = 0.98
END_THE_GAME = 0.98
EVERYDAY_WORD = 0.95
UNCHECKED = 0.9
PLAY = 0.75
OBEY = 0.8
ASK = 0.6
OFFER = 0.05
MAYBE_TALK = 0.2
UNFINISHED = 0.4


def beliefs(meanings: list[tuple[float, Meaning]], temperature: float) -> dict[Intent, float]:
    """The probability of each intent, from that of each guess by its sound alone."""
    by_sound: defaultdict[Intent, float] = defaultdict(float)
    for chance, meaning in meanings:
        by_sound[meaning.intent] += chance
    weights = {
        intent: chance ** (1 / temperature) * PRIORS[type(intent)]
        for intent, chance in by_sound.items()
    }
    total = sum(weights.values())
    return {intent: weight / total for intent, weight in weights.items()}


def read_all(
    guesses: dict[Words, float], situation: Situation
) -> dict[Words, tuple[float, Meaning]]:
    read = {}
    for words, chance in guesses.items():
        meaning = understand(words, situation)
        # Real talk has words from outside the grammar. Without any, this is more likely a mishearing.
        jumble = (
            meaning == Meaning(Ignore())
            and UNKNOWN not in words
            and not GRAMMAR.find("doubt", words)
        )
        read[words] = (chance * (JUMBLE if jumble else 1), meaning)
    return read


def judge(guesses: dict[Words, float], situation: Situation) -> Verdict:
    read = read_all(guesses, situation)
    belief = beliefs(list(read.values()), TEMPERATURE)
    likeliest = max(belief, key=belief.__getitem__)
    words = max(
        (w for w, (_, meaning) in read.items() if meaning.intent == likeliest),
        key=guesses.__getitem__,
    )
    # By sound alone: "bishop delta" is half a move, however likely it is to end as a legal one.
    unfinished = sum(chance for chance, meaning in read.values() if meaning.unfinished)
    return Verdict(
        _safe(likeliest, belief),
        words,
        read[words][1].unfinished or unfinished > UNFINISHED * sum(guesses.values()),
        belief[likeliest],
    )


def _safe(likeliest: Intent, belief: dict[Intent, float]) -> Intent:
    sure = belief[likeliest]
    match likeliest:
        case Slip():
            return _safe_slip(belief)
        case Ignore():
            return likeliest
        case Play() if sure >= PLAY and belief.get(Ignore(), 0) < MAYBE_TALK / 2:
            return likeliest
        case Order(Command.ACCEPT_DRAW | Command.ABORT) if sure < END_THE_GAME:
            pass  # Nothing asks again before these, as it does before resigning.
        case Order(Command.OFFER_DRAW) if sure < EVERYDAY_WORD:
            pass  # It accepts an offer that is waiting, and "withdraw" sounds much like it.
        case Order(Command.PREMOVE | Command.BERSERK) if sure < UNCHECKED:
            pass  # No list of legal moves narrows the one down, and the other cannot be undone.
        case Order(command) if command in TOPICS[Topic.VOICE] and sure < EVERYDAY_WORD:
            return Ignore()
        case Order() | Reply() | Ask() if sure >= OBEY:
            return likeliest
        case Illegal() if sure >= ASK:
            return replace(likeliest, strike=likeliest.strike and sure >= STRIKE)
    return _question(belief) or (Ignore() if belief.get(Ignore(), 0) > MAYBE_TALK else Unclear())


def _question(belief: dict[Intent, float]) -> Ask | None:
    """About the one or two likeliest moves, if the answer is probably among them."""
    offered: defaultdict[str, float] = defaultdict(float)
    for intent, share in belief.items():
        if isinstance(intent, Play):
            offered[intent.move] += share
        elif isinstance(intent, Ask):
            for move in intent.moves:
                offered[move] += share / len(intent.moves)
    options = [move for move in nlargest(2, offered, offered.__getitem__) if offered[move] >= OFFER]
    return Ask(tuple(options)) if sum(offered[move] for move in options) >= ASK else None


def _safe_slip(belief: dict[Intent, float]) -> Intent:
    """Being sure of the "no" is enough to take the move back. What follows it is judged by itself."""
    slips = {intent.instead: share for intent, share in belief.items() if isinstance(intent, Slip)}
    total = sum(slips.values())
    if total < OBEY:
        return Ignore()
    rest: dict[Intent, float] = {
        instead or Ignore(): share / total for instead, share in slips.items()
    }
    instead = _safe(max(rest, key=rest.__getitem__), rest)
    return Slip(instead if isinstance(instead, Play | Ask | Illegal | Unclear) else None)
