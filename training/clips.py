"""Clean speech with its script, and the cache that it is kept in."""

import os
import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
CACHE = Path(os.environ.get("PARLOR_TRAINING_CACHE", ".cache/training"))

Sound = NDArray[np.float32]


@dataclass(frozen=True)
class Clip:
    script: str
    sound: Sound
    starts: NDArray[np.int64] | None = None
    """The sample at which each word of the script begins, if the voice can tell."""


def write(path: Path, content: object) -> None:
    """Whole or not at all, so that an interrupted run can be picked up again."""
    draft = path.with_suffix(".part")
    draft.write_bytes(pickle.dumps(content))
    draft.replace(path)


def save(clips: list[Clip], path: Path) -> None:
    write(path, [(clip.script, clip.sound.astype(np.float16), clip.starts) for clip in clips])


def read(path: Path) -> list[Clip]:
    saved = pickle.loads(path.read_bytes())
    return [Clip(script, sound.astype(np.float32), starts) for script, sound, starts in saved]


def load(source: str) -> list[Clip]:
    return [clip for path in sorted(CACHE.glob(f"{source}-*.clips")) for clip in read(path)]
