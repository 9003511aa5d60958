"""Turn the clean speech into many examples, each as the encoder hears it in a different room."""

import random
import re
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import numpy as np

from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.model import Encoder
from parlor.infra.settings import Settings
from parlor.language.words import FILES, RANKS
from training import clips, recordings, rooms
from training.clips import CACHE, RATE, Clip, Sound
from training.scripts import everyday_move, labels

SHARD = 2_000
SHARDS = 60
_FRAME = 160


def trimmed(sound: Sound) -> Sound:
    power = np.square(sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME)).mean(1)
    loud = np.flatnonzero(power >= power.max() / 2_000)
    return sound[loud[0] * _FRAME : (loud[-1] + 1) * _FRAME]


def silence(seconds: float) -> Sound:
    return np.zeros(int(seconds * RATE), np.float32)


class Examples:
    def __init__(self) -> None:
        self._sentences = {
            source: clips.load(f"sentences-{source}")
            for source in ("kokoro", "piper", "espeak", "festival")
        } | {
            "people": recordings.english_prompts(),
            **{kind: clips.load(kind) for kind in ("answers", "errands")},
        }
        self._halves = clips.load("halves")
        self._squares = [
            clip
            for source in ("kokoro", "piper")
            for clip in self._sentences[source]
            if len(words := labels(clip.script)) == 2 and words[0] in FILES and words[1] in RANKS
        ]
        synthetic = [clips.read(path) for path in sorted(CACHE.glob("words-*.clips"))]
        self._speakers = [
            {labels(clip.script)[0]: trimmed(clip.sound) for clip in speaker}
            for speaker in (*synthetic, *recordings.single_words() * 2)
        ]
        moveless = [
            c.sound for c in self._sentences["kokoro"] if not RANKS.keys() & labels(c.script)
        ]
        self._talk = [*recordings.other_languages(), *moveless]

    def make(self, rng: random.Random) -> tuple[str, bytes]:
        """A script, and audio that is cut as the live pipeline would cut it."""
        dice = np.random.default_rng(rng.getrandbits(32))
        shares = {
            "kokoro": 60,
            "hesitant": 6,
            "answers": 5,
            "errands": 22,
            "piper": 7,
            "espeak": 6,
            "festival": 2,
            "people": 3,
            "spliced": 13,
            "foreign": 1.5,
            "noise": 1.5,
        }
        source = rng.choices(list(shares), list(shares.values()))[0]
        if source == "spliced":
            clip = self._spliced(rng)
        elif source == "hesitant":
            clip = self._hesitant(rng)
        elif source == "foreign":
            clip = Clip(
                "unknown", rng.choice(recordings.other_languages())[: rng.randint(RATE, 3 * RATE)]
            )
        elif source == "noise":
            clip = Clip("", np.concatenate([rooms.clatter(dice) for _ in range(rng.randint(1, 4))]))
        else:
            clip = _with_pauses(rng.choice(self._sentences[source]), rng)
        speech = trimmed(rooms.stretch(clip.sound, dice))
        heard = rooms.overhear(
            np.concatenate([silence(0.6), speech, silence(0.5)]), dice, self._talk
        )
        lead = rng.uniform(0.05, 0.3) if rng.random() < 0.85 else rng.uniform(0, 0.6)
        # In noise the end of a word is missed, and the recogniser is asked before it has died away.
        tail = rng.uniform(-0.05, 0.2) if rng.random() < 0.7 else rng.uniform(0.1, 0.45)
        return clip.script, rooms.pcm(heard[int((0.6 - lead) * RATE) : -int((0.5 - tail) * RATE)])

    def _hesitant(self, rng: random.Random) -> Clip:
        half, square = rng.choice(self._halves), rng.choice(self._squares)
        if rng.random() < 0.3:
            return half
        first, second = (rooms.at(rng.uniform(-3, 3), trimmed(c.sound)) for c in (half, square))
        sound = np.concatenate([first, silence(rng.uniform(0.05, 0.4)), second])
        return Clip(f"{half.script} {square.script}", sound)

    def _spliced(self, rng: random.Random) -> Clip:
        """A move said word by word. A word that the speaker lacks is borrowed from another."""
        speaker, words = rng.choice(self._speakers), labels(everyday_move(rng))
        if rng.random() < 0.08:
            words = (rng.choice(list(speaker)),)
        said, parts, gap = list[str](), list[Sound](), rng.uniform(0.02, 0.3)
        for word in words:
            sound = "two" if word == "to" else word
            if (
                voices := [speaker]
                if sound in speaker
                else [s for s in self._speakers if sound in s]
            ):
                part = rng.choice(voices)[sound]
                said.append("eigh" if word == "a" else word)
                parts += [
                    part * np.float32(rng.uniform(0.7, 1.3) / rooms.loudness(part)),
                    silence(gap * rng.uniform(0.5, 1.3)),
                ]
        return Clip(" ".join(said), np.concatenate(parts)) if parts else self._spliced(rng)


def _with_pauses(clip: Clip, rng: random.Random) -> Clip:
    """Now and then, stop or hesitate between two words, as people do."""
    words = re.findall(r"[a-z']+", clip.script.lower())
    if clip.starts is None or len(words) < 2 or rng.random() > 0.25:
        return clip
    at = rng.randrange(1, len(words))
    # The voice's own timing is rough, so cut at the quietest point near it, and only if that is quiet.
    near = max(0, clip.starts[at] - 6 * _FRAME)
    power = np.square(clip.sound[near : near + 9 * _FRAME].reshape(-1, _FRAME)).mean(1)
    if power.min() > rooms.loudness(clip.sound) ** 2 / 200 or labels(words[at])[0] in FILES:
        return clip
    before, after = np.split(clip.sound, [near + int(power.argmin()) * _FRAME + _FRAME // 2])
    if rng.random() < 0.4:
        return Clip(" ".join(words[:at]), before)
    return Clip(clip.script, np.concatenate([before, silence(rng.uniform(0.1, 0.35)), after]))


@cache
def _tools() -> tuple[Examples, Encoder]:
    return Examples(), Encoder(ENCODER.obtain(Settings()), adaptation=None)


def make_shard(number: int) -> str:
    path = CACHE / f"examples-{number:03}.features"
    if not path.exists():
        (examples, encode), rng = _tools(), random.Random(number)
        made = (examples.make(rng) for _ in range(SHARD))
        clips.write(path, [(script, encode(audio).astype(np.float16)) for script, audio in made])
    return path.stem


def main() -> None:
    ENCODER.obtain(Settings())
    with ProcessPoolExecutor() as pool:
        for made in pool.map(make_shard, range(SHARDS)):
            print(made, flush=True)


if __name__ == "__main__":
    main()
