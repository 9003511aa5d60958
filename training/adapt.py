"""Adapt the encoder to chess in noisy rooms, by training low-rank changes to it along with the head.

The frozen encoder loses the small cues that tell b, d, e and g apart in noise, and no head can get
them back. The changes are added to its weights when it is loaded, so they cost no time in play.
"""

import os
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils import data

from parlor.hearing.model import levelled
from training.examples import Examples
from training.head import DEVICE, Network, ctc_loss, descend, numbered

STEPS = 9_000
_RANK = 32
_LAYERS, _HEADS, _ROTATED = 6, 8, 32
# A GPU takes larger steps, and needs every core to make its examples.
_SAMPLES_A_BATCH, _POOL, _MAKERS = (
    (160 * 16_000, 3_000, len(os.sched_getaffinity(0)) - 1)
    if DEVICE == "cuda"
    else (36 * 16_000, 1_500, 0)
)


class Adapted(nn.Module):
    """Some frozen matrices with one input, side by side, and a change to them that is trained."""

    def __init__(self, weights: dict[str, Tensor], bias: Tensor | None = None) -> None:
        super().__init__()
        self.names, self.bias = list(weights), None if bias is None else bias.bfloat16()
        self.frozen = torch.cat(list(weights.values()), 1).bfloat16()
        inputs, outputs = self.frozen.shape
        self.down = nn.Parameter(torch.randn(inputs, _RANK) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(_RANK, outputs))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, 1)
        changed = torch.addmm(rows @ self.down @ self.up, rows, self.frozen)
        return (changed if self.bias is None else changed + self.bias).unflatten(0, x.shape[:2])


class Encoder(nn.Module):
    """Moonshine's encoder again in torch, on the weights in its ONNX file."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        graph = onnx.load(path).graph
        self.fixed = {
            t.name: torch.tensor(onnx.numpy_helper.to_array(t), device=DEVICE)
            for t in graph.initializer
        }
        weight_of = {node.name: node.input[-1] for node in graph.node if node.input}

        def adapted(layer: int, *parts: str) -> Adapted:
            names = [weight_of[f"/layers.{layer}/{part}/MatMul"] for part in parts]
            bias = self.fixed.get(f"layers.{layer}.{parts[0].replace('/', '.')}.bias")
            return Adapted({name: self.fixed[name] for name in names}, bias)

        self.scale, self.shift = (
            self.fixed[weight_of[f"/groupnorm/{op}"]].ravel() for op in ("Mul", "Add")
        )
        groups = [
            [f"self_attn/{one}_proj" for one in "qkv"],
            ["self_attn/dense"],
            ["mlp/fc1"],
            ["mlp/fc2"],
        ]
        self.layers = nn.ModuleList(
            nn.ModuleList(adapted(n, *group) for group in groups) for n in range(_LAYERS)
        ).to(DEVICE)

    def forward(self, sound: Tensor) -> Tensor:
        fixed = self.fixed
        with torch.no_grad():
            x = functional.conv1d(sound[:, None], fixed["conv1.weight"], stride=64).tanh()
            x = functional.group_norm(x, 1, self.scale, self.shift)
            for name, stride in (("conv2", 3), ("conv3", 2)):
                x = functional.gelu(
                    functional.conv1d(x, fixed[f"{name}.weight"], fixed[f"{name}.bias"], stride)
                )
        x = x.transpose(1, 2).float().contiguous()
        angles = torch.arange(x.shape[1])[:, None] / 10_000 ** (
            torch.arange(0, _ROTATED, 2) / _ROTATED
        )
        turn = torch.polar(torch.ones(()), functional.pad(angles, (0, 2))).to(DEVICE)[:, None, None]
        for number, (attend, merge, widen, narrow) in enumerate(self.layers):
            heads = attend(self._normed(x, f"layers.{number}.input_layernorm")).unflatten(
                -1, (3, _HEADS, -1)
            )
            pairs, value = heads.split([2, 1], 2)
            turned = torch.view_as_real(
                torch.view_as_complex(pairs.float().unflatten(-1, (-1, 2))) * turn
            )
            query, key = turned.flatten(-2).bfloat16().permute(2, 0, 3, 1, 4)
            weights = (query @ key.mT * query.shape[-1] ** -0.5).softmax(-1)
            x = x + merge((weights @ value[:, :, 0].transpose(1, 2)).transpose(1, 2).flatten(2))
            x = x + narrow(
                functional.gelu(widen(self._normed(x, f"layers.{number}.post_attention_layernorm")))
            )
        return self._normed(x, "layer_norm").float()

    def _normed(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], self.fixed[f"{name}.weight"]).bfloat16()

    def resume(self, path: Path) -> None:
        """From what `export` wrote."""
        with np.load(path) as changes:
            for part in self.modules():
                if isinstance(part, Adapted):
                    inputs, factors = len(part.down), [torch.tensor(changes[n]) for n in part.names]
                    part.down.data.copy_(factors[0][:inputs])
                    part.up.data.copy_(torch.cat([both[inputs:].T for both in factors], 1))

    def export(self, path: Path) -> None:
        """For each weight in the ONNX file, two matrices whose product is added to it."""
        changes = {}
        for part in self.modules():
            if isinstance(part, Adapted):
                for name, up in zip(part.names, part.up.chunk(len(part.names), 1), strict=True):
                    changes[name] = torch.cat([part.down, up.T]).detach().half().cpu().numpy()
        np.savez_compressed(path, **changes)


class Batches(data.IterableDataset):
    """Fresh examples without end, those of nearly one length together."""

    def __init__(self, examples: Examples, words: list[str]) -> None:
        self._examples, self._words = examples, words

    def __iter__(self) -> Iterator[tuple[Tensor, list[list[int]]]]:
        rng = random.Random(torch.initial_seed() + 1_000)  # Each process is given its own.
        while True:
            pool = sorted((self._examples.make(rng) for _ in range(_POOL)), key=lambda e: len(e[1]))
            made: list[list[tuple[str, bytes]]] = [[]]
            for example in pool:
                if len(made[-1]) * len(example[1]) > 2 * _SAMPLES_A_BATCH:
                    made.append([])
                made[-1].append(example)
            for batch in rng.sample(made[:-1], len(made) - 1):
                sounds = [torch.from_numpy(levelled(audio)) for _, audio in batch]
                yield (
                    nn.utils.rnn.pad_sequence(sounds, batch_first=True),
                    [numbered(script, self._words) for script, _ in batch],
                )


def adapt(encoder: Encoder, head: Network, batches: Batches, steps: int = STEPS) -> None:
    torch.backends.cudnn.enabled = False  # It would plan afresh for each length of batch.
    ahead = 40 if _MAKERS else None

    def losses() -> Iterator[Tensor]:
        for sound, said in data.DataLoader(
            batches, None, num_workers=_MAKERS, prefetch_factor=ahead
        ):
            with torch.autocast(DEVICE, torch.bfloat16):
                features = encoder(sound.to(DEVICE))
            yield ctc_loss(head, features[:, : features.shape[1] // 2 * 2], said)

    descend([(encoder, 1.5e-3), (head, 5e-4)], losses(), steps)
