"""The likeliest word sequences in a CTC model's output, by prefix beam search."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest

import numpy as np

from parlor.hearing.model import Floats
from parlor.language.words import Words

_BEAM = 24
_UNLIKELY_WORD = 1e-3
_UNLIKELY_GUESS = 1e-4


def guesses(chances: Floats, words: Sequence[str]) -> dict[Words, float]:
    """Each sequence with its probability, summed over the ways in which it can be timed."""
    likely: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
    frames, indexes = np.nonzero(chances[:, 1:] > _UNLIKELY_WORD)
    for frame, index, chance in zip(
        frames.tolist(), indexes.tolist(), chances[frames, indexes + 1].tolist(), strict=True
    ):
        likely[frame].append((words[index + 1], chance))

    # For each prefix: the probability that it has just had a blank, and that it is still in its last word.
    beam: dict[Words, list[float]] = {(): [1.0, 0.0]}
    for frame, blank in enumerate(chances[:, 0].tolist()):
        if frame not in likely and frame - 1 not in likely:
            continue
        grown: defaultdict[Words, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for prefix, (between, within) in beam.items():
            grown[prefix][0] += (between + within) * blank
            for word, chance in likely.get(frame, ()):
                if prefix and prefix[-1] == word:
                    grown[prefix][1] += within * chance
                    grown[(*prefix, word)][1] += between * chance
                else:
                    grown[(*prefix, word)][1] += (between + within) * chance
        ranked = nlargest(_BEAM, grown.items(), key=lambda item: item[1][0] + item[1][1])
        floor = sum(ranked[0][1]) * _UNLIKELY_GUESS
        beam = {prefix: ends for prefix, ends in ranked if ends[0] + ends[1] >= floor}
    return {prefix: sum(ends) for prefix, ends in beam.items()}
