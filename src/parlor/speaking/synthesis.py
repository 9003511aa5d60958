"""Text to sound with Piper. This runs in a worker process."""

import io
import json
import wave
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from piper import PiperVoice


@cache
def load_voice(model: Path, config: Path) -> "PiperVoice":
    # Imported here, so that the server's own process never loads them.
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    described = PiperConfig.from_dict(json.loads(config.read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(model, options), described)


def as_wav(model: Path, config: Path, text: str, rate: float) -> bytes:
    from piper import SynthesisConfig

    voice, sound = load_voice(model, config), io.BytesIO()
    style = SynthesisConfig(length_scale=1 / rate, noise_scale=0.4, noise_w_scale=0.3, volume=0.8)
    printable = "".join(filter(str.isprintable, text)).replace("[[", "")  # Those begin phonemes.
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
        for sentence in voice.synthesize(printable, style):
            file.writeframes(sentence.audio_int16_bytes)
    return sound.getvalue()
