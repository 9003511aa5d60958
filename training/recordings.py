"""Recordings of real people, from Debian's packages. They keep the head from learning synthesis."""

import gzip
import re
from functools import cache
from pathlib import Path

import G722
import numpy as np
import soundfile
import soxr

from parlor.language.words import NATO_FILES, PLAIN_FILES, PLAIN_RANKS
from training.clips import RATE, Clip, Sound

_PROMPTS = Path("/usr/share/asterisk/sounds")
_ALLISON = _PROMPTS / "en_US_f_Allison"
_TRANSCRIPTS = Path("/usr/share/doc/asterisk-core-sounds-en/core-sounds-en.txt.gz")
_LETTERS = Path("/usr/share/klettres")
_DIGITS = ("zero", *PLAIN_RANKS, "nine")


def _prompt(path: Path) -> Sound:
    return np.asarray(G722.G722(RATE, 64_000).decode(path.read_bytes()), np.float32) / np.float32(
        2**15
    )


def _spelled(letter: str) -> str:
    return "eigh" if letter == "a" else letter


def english_prompts() -> list[Clip]:
    clips = []
    for name, text in re.findall(
        r"^([\w-]+): (.+)$", gzip.decompress(_TRANSCRIPTS.read_bytes()).decode(), re.M
    ):
        path = _ALLISON / f"{name}.g722"
        if (
            path.exists()
            and not re.search(r"[\[<(]|\d\d", text)
            and len(sound := _prompt(path)) < 5 * RATE
        ):
            clips.append(
                Clip(re.sub(r"\d", lambda digit: f" {_DIGITS[int(digit[0])]} ", text), sound)
            )
    return clips


@cache
def other_languages() -> list[Sound]:
    """Talk with no transcript, for the background."""
    voices = ("fr_CA_f_June", "it_IT_m_Carlo", "ru_RU_f_IvrvoiceRU", "es_MX_f_Allison")
    sounds = (
        _prompt(path) for voice in voices for path in sorted((_PROMPTS / voice).glob("*.g722"))
    )
    return [sound[: 8 * RATE] for sound in sounds if len(sound) > 1.5 * RATE]


def single_words() -> list[list[Clip]]:
    """For each speaker, the letters, digits and NATO names that they were recorded saying."""
    allison = [
        Clip(word, _prompt(_ALLISON / f"{name}.g722"))
        for n, letter in enumerate(PLAIN_FILES)
        for word, name in (
            (_spelled(letter), f"letters/{letter}"),
            (NATO_FILES[n], f"phonetic/{letter}_p"),
            (PLAIN_RANKS[n], f"digits/{n + 1}"),
        )
    ]
    speakers = [allison]
    for accent in ("en", "en_GB"):
        clips = []
        for path in sorted((_LETTERS / accent / "alpha").iterdir()):
            if (letter := path.stem.lower()) in PLAIN_FILES:
                sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
                clips.append(Clip(_spelled(letter), soxr.resample(sound[:, 0], rate, RATE)))
        speakers.append(clips)
    return speakers
