"""Train the head, adapt the encoder with it, and write both into the package."""

import torch

from parlor.hearing.encoder_file import obtain
from parlor.hearing.model import ADAPTATION, HEAD
from parlor.infra.settings import Settings
from training import adapt, head


def main() -> None:
    torch.manual_seed(0)
    words, examples = head.read_examples()
    network = head.train(words, examples)
    del examples
    encoder = adapt.Encoder(obtain(Settings()))
    adapt.adapt(encoder, network, words)
    encoder.export(ADAPTATION)
    head.export(network, words, HEAD)


if __name__ == "__main__":
    main()
