"""Check on the validation set that the judge's beliefs mean what they say."""

import math
from bisect import bisect
from collections import defaultdict

from benchmarks.cases import read_cases
from parlor.hearing import judge, recogniser
from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.offline import first_answer, read_audio
from parlor.hearing.verdict import Verdict
from parlor.infra.settings import Settings
from parlor.language.intent import Meaning, Play, Situation
from training.validation import FOLDER

_BANDS = (0.5, 0.7, 0.85, 0.95, 0.99, 1)

Meanings = list[tuple[float, Meaning]]


def heard() -> list[tuple[Meanings, object]]:
    """For each clip, the guesses that the last look made, and the move that was really said."""
    encoder, looks, found = ENCODER.obtain(Settings()), list[Meanings](), []

    def recognise(audio: bytes, situation: Situation) -> Verdict:
        guesses, verdict = recogniser.guess_carefully(encoder, audio, situation)
        looks.append(list(judge.read_all(guesses, situation).values()))
        return verdict

    for case in (case for path in sorted(FOLDER.glob("*.jsonl")) for case in read_cases(path)):
        looks.clear()
        first_answer(read_audio(case.audio), Situation(case.fen), recognise)
        found += [(look, case.expect.get("move")) for look in looks[-1:]]
    return found


def best_moves(
    clips: list[tuple[Meanings, object]], temperature: float
) -> list[tuple[float, bool]]:
    """The belief in each clip's likeliest move, and whether that move was the one said."""
    found = []
    for meanings, said in clips:
        moves = [
            (b, i.move == said)
            for i, b in judge.beliefs(meanings, temperature).items()
            if isinstance(i, Play)
        ]
        found += sorted(moves)[-1:]
    return found


def main() -> None:
    clips = heard()
    for temperature in sorted({0.6, 0.8, 1.0, 1.2, 1.5, judge.TEMPERATURE}):
        scored = best_moves(clips, temperature)
        surprise = -sum(
            math.log(max(1e-4, belief if right else 1 - belief)) for belief, right in scored
        )
        print(f"temperature {temperature}: log loss {surprise / len(scored):.4f}")
    bands = defaultdict(list)
    for belief, right in best_moves(clips, judge.TEMPERATURE):
        bands[min(bisect(_BANDS, belief), len(_BANDS) - 1)].append(right)
    print("| Belief in the likeliest move | Clips | It was the move said |\n|---|---|---|")
    for band, rights in sorted(bands.items()):
        print(f"| up to {_BANDS[band]} | {len(rights)} | {sum(rights) / len(rights):.1%} |")


if __name__ == "__main__":
    main()
