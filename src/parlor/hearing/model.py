"""Sound to word probabilities: Moonshine's frozen encoder, then our own head."""

import json
from importlib.resources import files
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Floats = NDArray[np.float32]

HEAD = Path(str(files("parlor.hearing") / "head.onnx"))
_SHORTEST = 4_800


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A worker is one core. More threads would spend more CPU a move to save a few milliseconds.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # Every utterance has its own length.
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class Encoder:
    def __init__(self, path: Path) -> None:
        self._session = _session(path)

    def __call__(self, audio: bytes) -> Floats:
        """288 numbers for every 24 ms. The volume is levelled first, so it does not matter."""
        sound = np.frombuffer(audio.ljust(2 * _SHORTEST, b"\0"), "<i2").astype(np.float32)
        sound -= sound.mean()
        sound *= 0.07 / (sound.std() + 1)
        features: Floats = self._session.run(None, {"input_values": sound[None]})[0][0]
        return features


class Head:
    def __init__(self, path: Path = HEAD) -> None:
        self._session = _session(path)
        self.words: list[str] = json.loads(
            self._session.get_modelmeta().custom_metadata_map["words"]
        )
        """What each output stands for. The first is CTC's blank."""

    def __call__(self, features: Floats) -> Floats:
        """The probability of each word for every 48 ms."""
        pairs = features[: len(features) // 2 * 2].reshape(1, -1, 2 * features.shape[1])
        chances: Floats = self._session.run(None, {"features": pairs})[0][0]
        return chances
