"""From guesses at the words to a decision: play, ask, refuse or ignore.

Every guess is read by the grammar, and guesses that mean the same add up. A guess is weighed by its
sound and by how often players say that kind of thing: a legal move far more often than any one
illegal move. How good a move is plays no part.
"""

from collections import defaultdict
from dataclasses import replace

from parlor.hearing.verdict import Verdict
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
from parlor.language.words import Words

PRIORS = {
    Play: 1.0,
    Slip: 1.0,
    Reply: 1.0,
    Ask: 0.3,
    Order: 0.3,
    Illegal: 0.03,
    Unclear: 0.03,
    Ignore: 0.1,
}
STRIKE = 0.99
PLAY = 0.9
OBEY = 0.8
OFFER = 0.05
ASK = 0.6


def weigh(guesses: dict[Words, float], situation: Situation) -> list[tuple[float, Words, Meaning]]:
    """Each guess with its meaning and its share of belief, the likeliest first."""
    read = [(chance, words, understand(words, situation)) for words, chance in guesses.items()]
    weighed = [
        (chance * PRIORS[type(meaning.intent)], words, meaning) for chance, words, meaning in read
    ]
    total = sum(weight for weight, *_ in weighed)
    return sorted(
        ((w / total, words, meaning) for w, words, meaning in weighed), key=lambda guess: -guess[0]
    )


def judge(guesses: dict[Words, float], situation: Situation) -> Verdict:
    weighed = weigh(guesses, situation)
    belief: defaultdict[Intent, float] = defaultdict(float)
    for share, _, meaning in weighed:
        belief[meaning.intent] += share
    likeliest = max(belief, key=belief.__getitem__)
    words = next(words for _, words, meaning in weighed if meaning.intent == likeliest)
    unfinished = sum(share for share, _, meaning in weighed if meaning.unfinished) > 0.3
    return Verdict(_safe(likeliest, belief), words, unfinished)


def _safe(likeliest: Intent, belief: dict[Intent, float]) -> Intent:
    sure = belief[likeliest]
    match likeliest:
        case Slip():
            return _safe_slip(belief)
        case Ignore():
            return likeliest
        case Play() if sure >= PLAY:
            return likeliest
        case Order() | Reply() | Ask() if sure >= OBEY:
            return likeliest
        case Illegal() if sure >= ASK:
            return replace(likeliest, strike=likeliest.strike and sure >= STRIKE)
    offered: defaultdict[str, float] = defaultdict(float)
    for intent, share in belief.items():
        moves = (
            (intent.move,)
            if isinstance(intent, Play)
            else intent.moves
            if isinstance(intent, Ask)
            else ()
        )
        for move in moves:
            offered[move] += share / len(moves)
    options = [
        move
        for move in sorted(offered, key=offered.__getitem__, reverse=True)[:2]
        if offered[move] >= OFFER
    ]
    if sum(map(offered.__getitem__, options)) >= ASK:
        return Ask(tuple(options))
    return Ignore() if belief.get(Ignore(), 0) > 0.2 else Unclear()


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
