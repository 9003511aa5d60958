"""A Piper voice from the model hub, run on one thread."""

import json
from functools import cache
from pathlib import Path

import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice

from training.clips import CACHE


def _fetched(file: str) -> Path:
    path = CACHE / "voices" / file
    if not path.exists():
        hf_hub_download("rhasspy/piper-voices", file, local_dir=CACHE / "voices")
    return path


@cache
def piper_voice(name: str) -> PiperVoice:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(_fetched(f"{name}.onnx.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(_fetched(f"{name}.onnx"), options), config)
