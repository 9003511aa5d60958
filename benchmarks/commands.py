"""Every example in the help, said by two voices that were not trained on, and heard where it counts."""

from functools import partial

import numpy as np
import soxr

from benchmarks.cases import hold_to
from parlor.hearing import offline, recogniser
from parlor.hearing.encoder_file import ENCODER
from parlor.infra.settings import Settings
from parlor.language.commands import TOPICS, Topic
from parlor.language.intent import Ignore, Situation, Unclear
from parlor.language.text import understand_text
from training.piper_voice import piper_voice
from training.scripts import suggested

VOICES = [f"en/en_US/{name}/medium/en_US-{name}-medium" for name in ("john", "ljspeech")]
_WITH = {Topic.WAKING: (), Topic.GAME: (Topic.VOICE, Topic.EXTRAS, Topic.COMPANY)}
_USUALLY_WITH = (Topic.VOICE, Topic.GAME, Topic.CLUB, Topic.COMPANY)
_QUIET = np.zeros(8_000, np.float32)


def said(voice: str, script: str, rng: np.random.Generator) -> bytes:
    speaker = piper_voice(voice)
    sound = np.concatenate([part.audio_float_array for part in speaker.synthesize(f"{script}.")])
    room = np.concatenate(
        [_QUIET, soxr.resample(sound, speaker.config.sample_rate, 16_000), _QUIET]
    )
    return bytes((room * 12_000 + rng.normal(0, 40, len(room))).astype("<i2"))


def main() -> None:
    recognise, rng = (
        partial(recogniser.recognise, ENCODER.obtain(Settings())),
        np.random.default_rng(0),
    )
    right = wrong = total = 0
    for topic, commands in TOPICS.items():
        situation = Situation(topics=(topic, *_WITH.get(topic, _USUALLY_WITH)))
        for script in suggested(commands):
            meant = understand_text(script, situation).intent
            for voice in VOICES:
                verdict = offline.first_answer(
                    said(voice, script, rng), situation, recognise
                ).verdict
                total += 1
                right += verdict.intent == meant
                wrong += verdict.intent != meant and not isinstance(
                    verdict.intent, Ignore | Unclear
                )
                if verdict.intent != meant:
                    print(f"{script!r} was heard as {' '.join(verdict.words)!r}")
    hold_to(
        {"Examples taken for something else, %": (100 * wrong / total, 0)},
        {f"Of the help's {total} spoken examples, right, %": (100 * right / total, 90)},
    )


if __name__ == "__main__":
    main()
