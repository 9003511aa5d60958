"""Sound to word probabilities: Moonshine's encoder with our changes to it, then our own head."""

import json
from importlib.resources import files
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

Floats = NDArray[np.float32]

HEAD = Path(str(files("parlor.hearing") / "head.onnx"))
ADAPTATION = HEAD.with_name("adaptation.npz")
_SHORTEST = 4_800


def _session(model: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A worker is one core. More threads would spend more CPU a move to save a few milliseconds.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # Every utterance has its own length.
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _adapted(encoder: Path, adaptation: Path) -> bytes:
    """The encoder with a low-rank change added to some weights. Each is stored as its two factors, stacked."""
    model = onnx.load(encoder)
    with np.load(adaptation) as changes:
        for weight in model.graph.initializer:
            if weight.name in changes:
                down, up = np.split(changes[weight.name].astype(np.float32), [weight.dims[0]])
                changed = onnx.numpy_helper.to_array(weight) + down @ up.T
                weight.CopyFrom(onnx.numpy_helper.from_array(changed, weight.name))
    return bytes(model.SerializeToString())


def levelled(audio: bytes) -> Floats:
    """Samples at one volume, however loud the microphone is."""
    sound = np.frombuffer(audio.ljust(2 * _SHORTEST, b"\0"), "<i2").astype(np.float32)
    sound -= sound.mean()
    sound *= 0.07 / (sound.std() + 1)
    return sound


class Encoder:
    def __init__(self, path: Path, adaptation: Path | None = ADAPTATION) -> None:
        self._session = _session(_adapted(path, adaptation) if adaptation else path)

    def __call__(self, audio: bytes) -> Floats:
        """288 numbers for every 24 ms."""
        features: Floats = self._session.run(None, {"input_values": levelled(audio)[None]})[0][0]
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
