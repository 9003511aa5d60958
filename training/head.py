"""Train the head on the cached examples, and write it into the package."""

import json
import pickle
import random
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from parlor.hearing.model import HEAD
from parlor.language.words import UNKNOWN
from training.clips import CACHE
from training.scripts import labels

EPOCHS = 6
_ENCODER_WIDTH = 288
_WIDTH = 256
_FRAMES_A_BATCH = 2_400
_FEWEST_EXAMPLES = 25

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


def read_examples() -> tuple[list[str], list[Example]]:
    """The words that were said often enough to learn, and the examples in those words."""
    shards = [pickle.loads(path.read_bytes()) for path in sorted(CACHE.glob("examples-*.features"))]
    heard = [(features, labels(script)) for shard in shards for script, features in shard]
    counts = Counter(word for _, words in heard for word in words)
    words = ["", *sorted(word for word, count in counts.items() if count >= _FEWEST_EXAMPLES)]
    index = {word: number for number, word in enumerate(words)}
    return words, [
        (features, [index.get(word, index[UNKNOWN]) for word in said]) for features, said in heard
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


def loss(network: Network, batch: list[Example], rng: random.Random) -> Tensor:
    pairs = len(batch[0][0]) // 2
    # Skipping the first frame, where there is one to spare, pairs the rest differently.
    skips = [rng.randint(0, min(1, len(features) - 2 * pairs)) for features, _ in batch]
    cut = [
        features[skip : skip + 2 * pairs] for (features, _), skip in zip(batch, skips, strict=True)
    ]
    x = torch.from_numpy(np.stack(cut)).float().reshape(len(batch), pairs, -1)
    # Hide some channels and some moments, so that no single one is relied on.
    x = (
        x
        * (torch.rand(len(batch), 1, x.shape[2]) > 0.1)
        * (torch.rand(len(batch), pairs, 1) > 0.04)
        / 0.9
    )
    with torch.autocast("cpu", torch.bfloat16):
        scores = network(x)
    return functional.ctc_loss(
        scores.float().log_softmax(-1).transpose(0, 1),
        torch.tensor([word for _, said in batch for word in said], dtype=torch.long),
        (pairs,) * len(batch),
        tuple(len(said) for _, said in batch),
        reduction="sum",
        zero_infinity=True,
    ) / (len(batch) * pairs / 40)


def train(words: list[str], examples: list[Example], epochs: int) -> Network:
    rng = random.Random(0)
    torch.manual_seed(0)
    spread = (
        np.concatenate([features for features, _ in examples[:2_000]]).astype(np.float32).std(0)
    )
    network = Network(len(words), torch.from_numpy(spread))
    plan = [batches(examples, rng) for _ in range(epochs)]
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=0.08, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        3e-3,
        sum(map(len, plan)),
        pct_start=0.1,
        cycle_momentum=False,
        final_div_factor=10,
    )
    for number, epoch in enumerate(plan, 1):
        total = 0.0
        for batch in epoch:
            optimiser.zero_grad()
            error = loss(network, batch, rng)
            error.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimiser.step()
            schedule.step()
            total += error.item()
        print(f"epoch {number} of {epochs}: loss {total / len(epoch):.3f}", flush=True)
    return network.eval()


def export(network: Network, words: list[str], path: Path) -> None:
    torch.onnx.export(
        nn.Sequential(network, nn.Softmax(-1)),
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


def main() -> None:
    words, examples = read_examples()
    export(train(words, examples, EPOCHS), words, HEAD)


if __name__ == "__main__":
    main()
