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


def vocabulary() -> list[str]:
    """The words that it knows, and those that have been said often enough to learn."""
    said = Counter(word for clip in clips.load("errands") for word in labels(clip.script))
    known = set(Head().words)
    return [
        "",
        *(word for word in GRAMMAR.vocabulary if word in known or said[word] >= _FEWEST_CLIPS),
    ]


def main(steps: int) -> None:
    torch.manual_seed(1)
    words = vocabulary()
    network, encoder = head.load(HEAD, words), adapt.Encoder(ENCODER.obtain(Settings()))
    encoder.resume(ADAPTATION)
    adapt.adapt(encoder, network, adapt.Batches(Examples(), words), steps)
    encoder.export(ADAPTATION)
    head.export(network, words, HEAD)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=adapt.STEPS)
    main(parser.parse_args().steps)
