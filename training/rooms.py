"""What happens to speech on its way in: other bodies, rooms, neighbours and cheap microphones."""

from collections.abc import Sequence

import numpy as np
import soxr
from numpy.random import Generator
from scipy import fft, signal

from training.clips import RATE, Sound


def loudness(sound: Sound) -> float:
    """The root mean square of the parts that are not pauses."""
    power = np.square(sound[: len(sound) // 320 * 320].reshape(-1, 320)).mean(1)
    return float(np.sqrt(power[power >= power.max() / 300].mean())) + 1e-9


def at(decibels: float, sound: Sound) -> Sound:
    return sound * np.float32(10 ** (decibels / 20) / loudness(sound))


def noise(length: int, rng: Generator, slope: float) -> Sound:
    """White at a ``slope`` of 0, pink at 1 and brown at 2."""
    size = fft.next_fast_len(length, real=True)
    hertz = np.maximum(fft.rfftfreq(size, 1 / RATE), 30).astype(np.float32)
    spectrum = rng.standard_normal((len(hertz), 2), np.float32).view(np.complex64)[:, 0]
    made: Sound = fft.irfft(spectrum * hertz ** (-slope / 2), size)[:length]
    return made


def reverberate(sound: Sound, rng: Generator, seconds: float, direct_db: float) -> Sound:
    """``seconds`` to fall by 60 dB; ``direct_db`` is the direct sound against all its echoes."""
    size = int(seconds * RATE)
    echoes = noise(size, rng, rng.uniform(0, 0.6)) * 10 ** (
        -3 * np.arange(size, dtype=np.float32) / size
    )
    echoes[: rng.integers(20, 200)] = 0
    echoes *= 10 ** (-direct_db / 20) / np.linalg.norm(echoes)
    echoes[0] = 1
    heard: Sound = signal.oaconvolve(sound, echoes)[: len(sound)]
    return heard


def colour(sound: Sound, rng: Generator) -> Sound:
    """A random frequency response, now and then that of a telephone or a tiny loudspeaker."""
    size = fft.next_fast_len(len(sound) + 256, real=True)
    hertz = fft.rfftfreq(size, 1 / RATE)
    points = [0, 150, 300, 600, 1_100, 1_800, 2_800, 4_000, 5_500, 8_000]
    gain = 10 ** (np.interp(hertz, points, rng.normal(0, rng.uniform(1, 6), len(points))) / 20)
    if rng.random() < 0.25:
        gain /= 1 + (rng.uniform(100, 450) / (hertz + 1)) ** 4
    if rng.random() < 0.3:
        gain /= 1 + (hertz / rng.uniform(3_300, 7_500)) ** 24
    coloured: Sound = fft.irfft(fft.rfft(sound, size) * gain.astype(np.float32), size)[: len(sound)]
    return coloured


def stretch(sound: Sound, rng: Generator) -> Sound:
    """A larger or smaller speaker: pitch, formants and pace all move together."""
    resampled: Sound = soxr.resample(sound, RATE * np.exp(rng.normal(0, 0.085)), RATE, "LQ")
    return resampled


def babble(length: int, rng: Generator, talk: Sequence[Sound], voices: int) -> Sound:
    mixed = np.zeros(length, np.float32)
    for _ in range(voices):
        start = -int(rng.integers(RATE))
        while start < length:
            sentence = at(0, talk[int(rng.integers(len(talk)))])
            part = sentence[max(0, -start) : length - start]
            mixed[max(0, start) :][: len(part)] += part
            start += len(sentence)
    return mixed


def clatter(rng: Generator) -> Sound:
    """A click, knock, breath or beep."""
    size = int(rng.uniform(0.03, 0.45) * RATE)
    time = np.arange(size, dtype=np.float32) / size
    tone = np.sin(time * size / RATE * 2 * np.pi * rng.uniform(150, 2_500), dtype=np.float32)
    body = tone if rng.random() < 0.25 else colour(noise(size, rng, rng.uniform(0, 2)), rng)
    shape = np.hanning(size) if rng.random() < 0.35 else np.exp(-time * rng.uniform(3, 20))
    return (body * shape).astype(np.float32)


def overhear(sound: Sound, rng: Generator, talk: Sequence[Sound]) -> Sound:
    """``sound``, which has quiet at both ends, as some microphone in some room would take it in."""
    if rng.random() < 0.5:
        sound = reverberate(sound, rng, rng.uniform(0.15, 0.6), rng.uniform(-8, 14))
    if rng.random() < 0.65:
        sound = colour(sound, rng)
    sound, length = at(0, sound), len(sound)
    noisy = rng.random() < 0.65
    sound += at(
        -rng.uniform(5, 20) if noisy else -rng.uniform(25, 65),
        noise(length, rng, rng.uniform(0.2, 1.7)),
    )
    if rng.random() < 0.2:
        others = babble(length, rng, talk, rng.choice([1, 1, 2, 3, 5]))
        sound += at(-rng.uniform(8, 22), reverberate(others, rng, 0.4, rng.uniform(-5, 10)))
    if rng.random() < 0.15:
        knock = at(-rng.uniform(0, 18), clatter(rng))
        start = rng.integers(length)
        sound[start : start + len(knock)] += knock[: length - start]
    if rng.random() < 0.1:
        limit = np.abs(sound).max() * rng.uniform(0.2, 0.7)
        sound = np.tanh(sound / limit) if rng.random() < 0.5 else sound.clip(-limit, limit)
    return sound


def pcm(sound: Sound, peak: float = 0.5) -> bytes:
    return bytes((sound * (peak * 32_767 / (np.abs(sound).max() + 1e-9))).astype("<i2"))
