"""Train the head, adapt the encoder with it, and write both into the package."""

import torch

from parlor.hearing.encoder_file import ENCODER
from parlor.hearing.model import ADAPTATION, HEAD
from parlor.infra.settings import Settings
from training import adapt, head
from training.examples import Examples


def main() -> None:
    torch.manual_seed(0)
    words, examples = head.read_examples()
    network = head.train(words, examples)
    del examples
    encoder = adapt.Encoder(ENCODER.obtain(Settings()))
    adapt.adapt(encoder, network, adapt.Batches(Examples(), words))
    encoder.export(ADAPTATION)
    head.export(network, words, HEAD)


if __name__ == "__main__":
    main()
