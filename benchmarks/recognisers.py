"""Parlor beside other recognisers, on the same clips in one run.

Each gets Parlor's end-of-speech detection and grammar, so only the recogniser differs. CPU covers
everything from the clip's samples to the decision.
"""

import time
from functools import partial
from pathlib import Path

import typer

from benchmarks import peers
from benchmarks.cases import Case, hold_to, percentile, read_cases
from parlor.hearing import recogniser
from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.offline import Recognise, first_answer, read_audio
from parlor.hearing.verdict import Verdict
from parlor.infra.settings import Settings
from parlor.language.intent import Play, Situation
from parlor.language.text import readings, understand_text

_A_LITTLE_MORE = 9_600


class Peer:
    def __init__(self, transcribe: peers.Transcribe) -> None:
        self._transcribe, self._audio, self._text = transcribe, b"", ""

    def __call__(self, audio: bytes, situation: Situation) -> Verdict:
        # A peer is spared the second look that Parlor takes, and pays for, when it is in doubt.
        if not (
            self._audio
            and audio.startswith(self._audio)
            and len(audio) - len(self._audio) <= _A_LITTLE_MORE
        ):
            self._audio, self._text = audio, self._transcribe(audio).rstrip(" ?")
        meaning = understand_text(self._text, situation)
        return Verdict(meaning.intent, readings(self._text)[0], meaning.unfinished)


def report(name: str, recognise: Recognise, clips: list[tuple[Case, bytes]]) -> float:
    """Print one row of the table, and return its CPU time for each clip."""
    first_answer(clips[-1][1], Situation(clips[-1][0].fen), recognise)
    began = time.process_time()
    heard = [(case, first_answer(audio, Situation(case.fen), recognise)) for case, audio in clips]
    cpu_ms = 1_000 * (time.process_time() - began) / len(clips)
    played = [
        (c, a, a.verdict.intent.move == c.expect.get("move"))
        for c, a in heard
        if isinstance(a.verdict.intent, Play)
    ]
    waits = [a.decided_ms + a.compute_ms - c.speech_ends_ms for c, a, right in played if right]
    right = len(waits) / sum("move" in case.expect for case, _ in clips)
    wrong = (len(played) - len(waits)) / len(clips)
    print(
        f"| {name} | {right:.1%} | {wrong:.1%} | {percentile(waits, 0.5):.0f} ms | {cpu_ms:.1f} ms |",
        flush=True,
    )
    return cpu_ms


def main(cases: Path, every: int = 1) -> None:
    """With --every N, only each Nth clip is used: whisper-tiny is slow."""
    clips = [(case, read_audio(case.audio)) for case in read_cases(cases)[::every]]
    print(f"| {len(clips)} clips | Right | Wrong | Wait | CPU |\n|---|---|---|---|---|")
    ours = report("Parlor", partial(recogniser.recognise, ENCODER.obtain(Settings())), clips)
    others = {
        "pocketsphinx with a chess grammar": peers.pocketsphinx,
        "Moonshine-tiny, free transcription": peers.moonshine,
        "whisper-tiny": peers.whisper,
    }
    cheapest = min(report(name, Peer(load()), clips) for name, load in others.items())
    hold_to({"CPU against the cheapest peer": (ours / cheapest, 0.5)})


if __name__ == "__main__":
    typer.run(main)
