"""Make the clean speech. Every batch is seeded and cached, so a second run only fills the gaps."""

import random
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import numpy as np
import soundfile
import soxr
from piper import SynthesisConfig

from parlor.language.words import NATO_FILES, PLAIN_FILES, PLAIN_PIECES, PLAIN_RANKS
from training.clips import CACHE, RATE, Clip, save
from training.kokoro import Kokoro
from training.piper_voice import piper_voice
from training.scripts import Scripts, answer_or_command, half_a_move

BATCH = 100
SINGLE_WORDS = (
    *("eigh", *PLAIN_FILES[1:], *PLAIN_RANKS, *PLAIN_PIECES, *NATO_FILES),
    *("takes", "check", "castle", "long", "short", "no", "yes"),
)
_CORI = "en/en_GB/cori/high/en_GB-cori-high"
_ESPEAK_ACCENTS = "en-us en-us en-gb en-gb-scotland en-gb-x-rp en-gb-x-gbclan en-029 en-us-nyc"
_ESPEAK_VARIANTS = "m1 m2 m3 m4 m5 m6 m7 f1 f2 f3 f4 f5 klatt klatt2 klatt3 klatt4 Andy Annie linda"

Speaker = Callable[[str], Clip]


@cache
def kokoro() -> Kokoro:
    return Kokoro(CACHE)


def _run(command: list[str], script: str) -> Clip:
    """``command`` reads the script, and ends with the option that names a WAV file to write."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as wave:
        subprocess.run([*command, wave.name], input=script.encode(), check=True)
        sound, rate = soundfile.read(wave.name, dtype="float32")
    return Clip(script, soxr.resample(sound, rate, RATE))


def kokoro_speaker(rng: random.Random) -> Speaker:
    voice = kokoro().invent_voice(rng)
    return lambda script: kokoro().say(script, voice, rng)


def piper_speaker(rng: random.Random) -> Speaker:
    style = SynthesisConfig(length_scale=rng.uniform(0.8, 1.15), noise_w_scale=rng.uniform(0.5, 1))

    def say(script: str) -> Clip:
        sound = np.concatenate(
            [part.audio_float_array for part in piper_voice(_CORI).synthesize(script, style)]
        )
        return Clip(script, soxr.resample(sound, piper_voice(_CORI).config.sample_rate, RATE))

    return say


def espeak_speaker(rng: random.Random) -> Speaker:
    voice = f"{rng.choice(_ESPEAK_ACCENTS.split())}+{rng.choice(_ESPEAK_VARIANTS.split())}"
    pace, pitch = str(rng.randint(125, 195)), str(rng.randint(25, 75))
    return lambda script: _run(["espeak-ng", "-v", voice, "-s", pace, "-p", pitch, "-w"], script)


def festival_speaker(rng: random.Random) -> Speaker:
    style = (
        f"(begin (voice_ked_diphone) (Parameter.set 'Duration_Stretch {rng.uniform(0.85, 1.3)}))"
    )
    return lambda script: _run(["text2wave", "-eval", style, "-o"], script)


# For each voice: who speaks, and how many batches there are of each kind.
KINDS = ("sentences", "words", "halves", "answers", "errands")
SOURCES: dict[str, tuple[Callable[[random.Random], Speaker], int, int, int, int, int]] = {
    "espeak": (espeak_speaker, 24, 12, 1, 1, 8),
    "festival": (festival_speaker, 4, 1, 0, 0, 1),
    "piper": (piper_speaker, 7, 4, 1, 1, 3),
    "kokoro": (kokoro_speaker, 70, 28, 4, 5, 34),
}


@cache
def _scripts(source: str) -> Callable[[int], str]:
    supply, written = Scripts(seed=list(SOURCES).index(source)), list[str]()

    def nth(number: int) -> str:
        written.extend(next(supply) for _ in range(number + 1 - len(written)))
        return written[number]

    return nth


@cache
def _errands(source: str) -> list[str]:
    """They follow the source's sentences, so as to make up for the words that those left out."""
    _, sentences, *_, errands = SOURCES[source]
    supply = Scripts(seed=list(SOURCES).index(source))
    for _ in range(sentences * BATCH):
        next(supply)
    return [supply.errand() for _ in range(errands * BATCH)]


def make_batch(kind: str, source: str, number: int) -> str:
    """``words`` are one voice saying each common word alone; the rest change voice every time."""
    path = CACHE / f"{kind}-{source}-{number:03}.clips"
    if not path.exists():
        rng, speaker = random.Random(path.stem), SOURCES[source][0]
        if kind == "words":
            say = speaker(rng)
            clips = [say(word + rng.choice([".", ".", ",", ""])) for word in SINGLE_WORDS]
        elif kind == "errands":
            clips = [speaker(rng)(script) for script in _errands(source)[number * BATCH :][:BATCH]]
        elif write := {"halves": half_a_move, "answers": answer_or_command}.get(kind):
            clips = [speaker(rng)(write(rng)) for _ in range(BATCH)]
        else:
            clips = [speaker(rng)(_scripts(source)(number * BATCH + n)) for n in range(BATCH)]
        save(clips, path)
    return path.stem


def main() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    # In order of each batch's share of its source, so that a part of the run is a fair sample.
    batches = sorted(
        (number / count, kind, source, number)
        for source, (_, *counts) in SOURCES.items()
        for kind, count in zip(KINDS, counts, strict=True)
        for number in range(count)
    )
    with ProcessPoolExecutor() as pool:
        for made in pool.map(make_batch, *list(zip(*batches, strict=True))[1:]):
            print(made, flush=True)


if __name__ == "__main__":
    main()
