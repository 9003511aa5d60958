"""Go on training the model in the package, with an output for each word that the grammar has now."""

import argparse
from collections import Counter

import torch

from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.model import ADAPTATION, HEAD, Head
from parlor.infra.settings import Settings
from parlor.language.grammar import GRAMMAR
from training import adapt, clips, head
from training.examples import Examples
from training.scripts import labels

_FEWEST_CLIPS = 6
_KEPT = 0.3


def vocabulary() -> list[str]:
    """The words that it knows, and those that have been said often enough to learn."""
    said = Counter(word for clip in clips.load("errands") for word in labels(clip.script))
    known = set(Head().words)
    return [
        "",
        *(word for word in GRAMMAR.vocabulary if word in known or said[word] >= _FEWEST_CLIPS),
    ]


def keep_some_of(
    before: tuple[adapt.Encoder, head.Network],
    after: tuple[adapt.Encoder, head.Network],
    new: list[bool],
) -> None:
    """Move ``after`` part of the way back. An average of two trainings forgets less than the later one does."""
    for was, now in zip(before[0].modules(), after[0].modules(), strict=True):
        if isinstance(now, adapt.Adapted):
            change = torch.lerp(now.down @ now.up, was.down @ was.up, _KEPT).detach()
            left, sizes, right = torch.linalg.svd(change, full_matrices=False)
            rank = len(now.up)
            now.down.data, now.up.data = (
                left[:, :rank] * sizes[:rank].sqrt(),
                sizes[:rank, None].sqrt() * right[:rank],
            )
    earlier, state = before[1].state_dict(), after[1].state_dict()
    *_, weight, bias = state
    for outputs in (weight, bias):
        earlier[outputs][new] = state[outputs][new]  # It had nothing to say about those words.
    after[1].load_state_dict(
        {name: torch.lerp(state[name], earlier[name], _KEPT) for name in state}
    )


def load(words: list[str]) -> tuple[adapt.Encoder, head.Network]:
    encoder = adapt.Encoder(ENCODER.obtain(Settings()))
    encoder.resume(ADAPTATION)
    return encoder, head.load(HEAD, words)


def main(steps: int) -> None:
    torch.manual_seed(1)
    words = vocabulary()
    encoder, network = load(words)
    adapt.adapt(encoder, network, adapt.Batches(Examples(), words), steps)
    known = Head().words
    keep_some_of(load(words), (encoder, network), [word not in known for word in words])
    encoder.export(ADAPTATION)
    head.export(network, words, HEAD)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=adapt.STEPS)
    main(parser.parse_args().steps)
