"""A Piper voice from the model hub, run on one thread."""

from pathlib import Path

from huggingface_hub import hf_hub_download
from piper import PiperVoice

from parlor.speaking.synthesis import load_voice
from training.clips import CACHE


def _fetched(file: str) -> Path:
    path = CACHE / "voices" / file
    if not path.exists():
        hf_hub_download("rhasspy/piper-voices", file, local_dir=CACHE / "voices")
    return path


def piper_voice(name: str) -> PiperVoice:
    return load_voice(_fetched(f"{name}.onnx"), _fetched(f"{name}.onnx.json"))
