"""Speech made on the spot, in a voice that the recogniser was not trained on."""

import time
from functools import cache

import numpy as np
import soxr
from piper import SynthesisConfig

from training.piper_voice import piper_voice

RATE = 16_000
FRAME = 640
_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium"
# With no randomness, a sentence sounds the same in every run.
_STEADY = SynthesisConfig(noise_scale=0, noise_w_scale=0)


@cache
def words(script):
    """Samples from the first sound to the last. Spell the letter a as "eigh"."""
    sound = np.concatenate(
        [part.audio_float_array for part in piper_voice(_VOICE).synthesize(script, _STEADY)]
    )
    sound = soxr.resample(sound, piper_voice(_VOICE).config.sample_rate, RATE) * 0.4
    loud = np.flatnonzero(np.abs(sound) > 0.008)
    return sound[loud[0] : loud[-1]]


def sound(*parts):
    """Scripts and pauses in seconds, one after another, in a quiet room."""
    joined = np.concatenate(
        [words(p) if isinstance(p, str) else np.zeros(int(p * RATE)) for p in parts]
    )
    return (joined + np.random.default_rng(0).normal(0, 0.0004, len(joined))).astype(np.float32)


def pcm(*parts):
    audio = (sound(*parts) * 32_767).astype("<i2").tobytes()
    return audio[: len(audio) // FRAME * FRAME]


def stream(seat, *parts):
    """In real time, and like the client only while the server wants it."""
    audio, began = pcm(*parts), time.monotonic()
    for number, start in enumerate(range(0, len(audio), FRAME), 1):
        time.sleep(max(0, began + number * 0.02 - time.monotonic()))
        seat.catch_up()
        if seat.live:
            seat.socket.send(audio[start : start + FRAME])


def listening(seat):
    seat.until(
        lambda: seat.live and seat.recogniser and seat.recogniser["status"] in ("ready", "busy"), 60
    )
    return seat


def speak(seat, *parts):
    stream(listening(seat), 0.3, *parts, 0.5)
