"""Which encoder. The head fits exactly these weights."""

from parlor.infra.hub import ModelFile

ENCODER = ModelFile(
    "speech model",
    "onnx-community/moonshine-tiny-ONNX",
    "a6da1241cd305dcd64eab1edbd615f2bb9aabb95",
    "onnx/encoder_model.onnx",
    "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5",
)
