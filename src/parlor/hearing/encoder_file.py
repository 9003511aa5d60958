"""Finding or fetching the encoder. The head fits exactly these weights, so their hash is checked."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from parlor.infra.settings import Settings

REPO = "onnx-community/moonshine-tiny-ONNX"
REVISION = "a6da1241cd305dcd64eab1edbd615f2bb9aabb95"
FILE = "onnx/encoder_model.onnx"
SHA256 = "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5"


class ModelMissing(Exception):
    """The message is for the host, and says what to do."""


def obtain(settings: Settings, on_progress: Callable[[float], None] = lambda _: None) -> Path:
    """The encoder's path. This blocks while it is being downloaded."""
    if folder := settings.model_dir:
        name = Path(FILE).name
        path = next((path for path in (folder / name, folder / FILE) if path.is_file()), None)
        if path is None:
            raise ModelMissing(f"{folder} does not hold {name}. Copy it there from {REPO}.")
        if not _is_intact(path):
            raise ModelMissing(
                f"{path} is not the file that Parlor was trained with. Copy it again from {REPO}."
            )
        return path
    path = settings.model_cache / FILE
    if not (path.is_file() and _is_intact(path)):
        _download(settings, on_progress)
        if not _is_intact(path):
            raise ModelMissing(f"The model that {settings.hub_url} sent is not the one expected.")
    return path


def _is_intact(path: Path) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == SHA256


def _download(settings: Settings, on_progress: Callable[[float], None]) -> None:
    # Imported here because they are slow to load, and needed only on the first start.
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            options.update(desc="Fetching the speech model", disable=False)
            super().__init__(**options)

        def update(self, n: float = 1) -> bool | None:
            on_progress((self.n + n) / (self.total or float("inf")))
            return super().update(n)

    try:
        hf_hub_download(
            REPO,
            FILE,
            revision=REVISION,
            local_dir=settings.model_cache,
            cache_dir=settings.model_cache,
            endpoint=str(settings.hub_url).rstrip("/"),
            token=False,
            force_download=(settings.model_cache / FILE).exists(),
            tqdm_class=Progress,
        )
    except Exception as error:
        raise ModelMissing(
            f"The speech model could not be fetched from {settings.hub_url} ({type(error).__name__}). "
            f"Check the connection, or set PARLOR_MODEL_DIR to a folder that holds {Path(FILE).name}."
        ) from error
