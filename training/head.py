"""The head, and its first training on the frozen encoder's cached output."""

import json
import pickle
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from parlor.language.words import UNKNOWN
from training.clips import CACHE
from training.scripts import labels

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
EPOCHS = 6
_ENCODER_WIDTH = 288
_WIDTH = 256
_FRAMES_A_BATCH = 2_400
_FEWEST_EXAMPLES = 25
_REPORT_EVERY = 200

Example = tuple[NDArray[np.float16], list[int]]


class Block(nn.Module):
    def __init__(self, reach: int) -> None:
        super().__init__()
        self.neighbours = nn.Conv1d(_WIDTH, _WIDTH, reach, padding=reach // 2, groups=_WIDTH)
        self.mix = nn.Sequential(
            nn.LayerNorm(_WIDTH),
            nn.Linear(_WIDTH, 2 * _WIDTH),
            nn.SiLU(),
            nn.Linear(2 * _WIDTH, _WIDTH),
        )

    def forward(self, x: Tensor) -> Tensor:
        mixed: Tensor = self.mix(self.neighbours(x.transpose(1, 2)).transpose(1, 2))
        return x + mixed


class Network(nn.Module):
    def __init__(self, outputs: int, spread: Tensor) -> None:
        super().__init__()
        self.spread = nn.Buffer(spread.repeat(2))
        self.layers = nn.Sequential(
            nn.Linear(2 * _ENCODER_WIDTH, _WIDTH),
            *(Block(reach) for reach in (5, 7, 9, 9)),
            nn.LayerNorm(_WIDTH),
            nn.Linear(_WIDTH, outputs),
        )

    def forward(self, features: Tensor) -> Tensor:
        scores: Tensor = self.layers(features / self.spread)
        return scores


def numbered(script: str, words: list[str]) -> list[int]:
    return [words.index(word if word in words else UNKNOWN) for word in labels(script)]


def read_examples() -> tuple[list[str], list[Example]]:
    """The words that were said often enough to learn, and the examples in those words."""
    shards = [pickle.loads(path.read_bytes()) for path in sorted(CACHE.glob("examples-*.features"))]
    counts = Counter(word for shard in shards for script, _ in shard for word in labels(script))
    words = ["", *sorted(word for word, count in counts.items() if count >= _FEWEST_EXAMPLES)]
    return words, [
        (features, numbered(script, words)) for shard in shards for script, features in shard
    ]


def batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Examples of nearly one length go together, so that nothing is padded."""
    made: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: (len(e[0]) // 2, rng.random())):
        batch, length = made[-1], len(example[0]) // 2
        if batch and (len(batch) * length >= _FRAMES_A_BATCH or length > len(batch[0][0]) // 2 + 1):
            made.append(batch := [])
        batch.append(example)
    rng.shuffle(made)
    return [batch for batch in made if len(batch) >= 8]


def ctc_loss(network: Network, features: Tensor, said: list[list[int]]) -> Tensor:
    x = features.to(DEVICE).reshape(len(said), -1, 2 * _ENCODER_WIDTH)
    count, pairs, width = x.shape
    # Hide some channels and some moments, so that no single one is relied on.
    channels, moments = (
        torch.rand(*shape, device=DEVICE) for shape in ((count, 1, width), (count, pairs, 1))
    )
    x = x * (channels > 0.1) * (moments > 0.04) / 0.9
    with torch.autocast(DEVICE, torch.bfloat16):
        scores = network(x)
    return functional.ctc_loss(
        scores.float().log_softmax(-1).transpose(0, 1),
        torch.tensor([word for words in said for word in words], dtype=torch.long, device=DEVICE),
        (pairs,) * count,
        tuple(map(len, said)),
        reduction="sum",
        zero_infinity=True,
    ) / (count * pairs / 40)


def descend(parts: list[tuple[nn.Module, float]], losses: Iterator[Tensor], steps: int) -> None:
    """Train each part, at its own highest learning rate, on the first ``steps`` of ``losses``."""
    groups = [{"params": list(part.parameters())} for part, _ in parts]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.08, fused=True)
    rates = [rate for _, rate in parts]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, steps, pct_start=0.1, cycle_momentum=False, final_div_factor=10
    )
    recent = 0.0
    for step, error in zip(range(1, steps + 1), losses, strict=False):
        optimiser.zero_grad()
        error.backward()
        nn.utils.clip_grad_norm_([weight for group in groups for weight in group["params"]], 5)
        optimiser.step()
        schedule.step()
        recent += error.item()
        if step % _REPORT_EVERY == 0:
            print(f"step {step} of {steps}: loss {recent / _REPORT_EVERY:.3f}", flush=True)
            recent = 0


def train(words: list[str], examples: list[Example]) -> Network:
    rng = random.Random(0)
    spread = (
        np.concatenate([features for features, _ in examples[:2_000]]).astype(np.float32).std(0)
    )
    network = Network(len(words), torch.from_numpy(spread))
    network.to(DEVICE)
    plan = [batch for _ in range(EPOCHS) for batch in batches(examples, rng)]

    def loss(batch: list[Example]) -> Tensor:
        length = len(batch[0][0]) // 2 * 2
        # Skipping the first frame, where there is one to spare, pairs the rest differently.
        cut = [features[rng.randint(0, len(features) > length) :][:length] for features, _ in batch]
        return ctc_loss(
            network, torch.from_numpy(np.stack(cut)).float(), [said for _, said in batch]
        )

    descend([(network, 3e-3)], map(loss, plan), len(plan))
    return network


def load(path: Path, words: list[str]) -> Network:
    """An exported head, with an output for each of ``words``. One that it did not know starts as unlikely."""
    model = onnx.load(path)
    known: list[str] = json.loads(model.metadata_props[0].value)
    saved = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in model.graph.initializer}
    # The exporter names the matrices by number, and transposes them.
    matrices = (saved[node.input[1]].T for node in model.graph.node if node.op_type == "MatMul")
    network = Network(len(words), torch.ones(_ENCODER_WIDTH))
    state = {
        name: saved[f"0.{name}"] if f"0.{name}" in saved else next(matrices)
        for name in network.state_dict()
    }
    *_, weight, bias = state
    rows = [known.index(word if word in known else UNKNOWN) for word in words]
    is_new = torch.tensor([word not in known for word in words])
    state[weight], state[bias] = state[weight][rows], state[bias][rows] - 4 * is_new
    network.load_state_dict(state)
    network.to(DEVICE)
    return network


def export(network: Network, words: list[str], path: Path) -> None:
    torch.onnx.export(
        nn.Sequential(network.cpu(), nn.Softmax(-1)),
        (torch.zeros(1, 20, 2 * _ENCODER_WIDTH),),
        path,
        input_names=["features"],
        dynamic_axes={"features": {1: "time"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"words": json.dumps(words)})
    onnx.save(model, path)
