"""What `parlor hear` makes of the labelled clips in a folder's speech, talk and human sets."""

from functools import partial
from pathlib import Path

import typer

from benchmarks.cases import hold_to, percentile, read_cases
from parlor.hearing import recogniser
from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.offline import first_answer, read_audio
from parlor.infra.settings import Settings
from parlor.language.intent import Play, Situation

AT_LEAST = {
    "speech: right, %": 97,
    "speech: right in noise, %": 94,
    "talk: right, %": 90,
    "human: right, %": 98,
}
AT_MOST = {
    "speech: wrong, %": 0.5,
    "speech: wait, ms": 180,
    "speech: wait at p95, ms": 350,
    "talk: wrong, %": 1,
    "human: wrong, %": 0.5,
    "human: wait, ms": 180,
}


def figures(cases: Path) -> dict[str, float]:
    recognise, clips = partial(recogniser.recognise, ENCODER.obtain(Settings())), read_cases(cases)
    moves, waits, wrong = list[tuple[bool, bool]](), list[float](), 0
    for case in clips:
        answer = first_answer(read_audio(case.audio), Situation(case.fen), recognise)
        played = answer.verdict.intent.move if isinstance(answer.verdict.intent, Play) else None
        wrong += played not in (None, meant := case.expect.get("move"))
        moves += [(played == meant, case.noisy)] * bool(meant)
        waits += [answer.decided_ms + answer.compute_ms - case.speech_ends_ms] * bool(
            meant and played == meant
        )
    noisy = [right for right, in_noise in moves if in_noise]
    return {
        "right, %": round(100 * len(waits) / len(moves), 1),
        "right in noise, %": round(100 * sum(noisy) / (len(noisy) or 1), 1),
        "wrong, %": round(100 * wrong / len(clips), 1),
        "wait, ms": percentile(waits, 0.5),
        "wait at p95, ms": percentile(waits, 0.95),
    }


def main(folder: Path) -> None:
    found = {
        f"{name}: {figure}": value
        for name in ("speech", "talk", "human")
        for figure, value in figures(folder / name / "cases.jsonl").items()
    }
    at_most, at_least = (
        {name: (found[name], bound) for name, bound in some.items()} for some in (AT_MOST, AT_LEAST)
    )
    hold_to(at_most, at_least)


if __name__ == "__main__":
    typer.run(main)
