"""Finding or fetching a model's file. Each is known by its hash, and no other is used."""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parlor.infra.settings import Settings

Progress = Callable[[float], None]


class ModelMissing(Exception):
    """The message is for the host, and says what to do."""


@dataclass(frozen=True)
class ModelFile:
    what: str
    repo: str
    revision: str
    file: str
    sha256: str

    def obtain(self, settings: Settings, on_progress: Progress = lambda _: None) -> Path:
        """Its path. This blocks while it is being downloaded."""
        if folder := settings.model_dir:
            return self._in_folder(folder)
        path = settings.model_cache / self.file
        if not (path.is_file() and self._is_intact(path)):
            self._download(settings, on_progress)
            if not self._is_intact(path):
                raise ModelMissing(
                    f"The model that {settings.hub_url} sent is not the one expected."
                )
        return path

    async def fetch(self, settings: Settings, on_progress: Progress = lambda _: None) -> Path:
        loop, found = asyncio.get_running_loop(), Future[Path]()

        def report(share: float) -> None:
            loop.call_soon_threadsafe(on_progress, share)

        def obtain() -> None:
            found.set_running_or_notify_cancel()
            try:
                found.set_result(self.obtain(settings, report))
            except (ModelMissing, OSError) as problem:
                found.set_exception(ModelMissing(problem))

        # A daemon, so that a download that hangs cannot keep the server from stopping.
        threading.Thread(target=obtain, daemon=True).start()
        return await asyncio.wrap_future(found)

    def _in_folder(self, folder: Path) -> Path:
        name = Path(self.file).name
        path = next((path for path in (folder / name, folder / self.file) if path.is_file()), None)
        if path is None:
            raise ModelMissing(f"{folder} does not hold {name}. Copy it there from {self.repo}.")
        if not self._is_intact(path):
            raise ModelMissing(
                f"{path} is not the file that Parlor was made for. Copy it again from {self.repo}."
            )
        return path

    def _is_intact(self, path: Path) -> bool:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256

    def _download(self, settings: Settings, on_progress: Progress) -> None:
        # Imported here because they are slow to load, and needed only on the first start.
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
        from tqdm import tqdm

        # A failure is told once, below.
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)

        title = f"Fetching the {self.what}"

        class Bar(tqdm):  # type: ignore[type-arg]
            def __init__(self, **options: Any) -> None:
                options.update(desc=title, disable=False)
                super().__init__(**options)

            def update(self, n: float = 1) -> bool | None:
                on_progress((self.n + n) / (self.total or float("inf")))
                return super().update(n)

        hub = str(settings.hub_url).rstrip("/")
        try:
            # With no hub, this fails at once. The download would retry for half a minute first.
            url = hf_hub_url(self.repo, self.file, revision=self.revision, endpoint=hub)
            get_hf_file_metadata(url, token=False, endpoint=hub)
            hf_hub_download(
                self.repo,
                self.file,
                revision=self.revision,
                local_dir=settings.model_cache,
                cache_dir=settings.model_cache,
                endpoint=hub,
                token=False,
                force_download=(settings.model_cache / self.file).exists(),
                tqdm_class=Bar,
            )
        except Exception as error:
            raise ModelMissing(
                f"The {self.what} could not be fetched from {settings.hub_url} ({type(error).__name__}). "
                f"Check the connection, or set PARLOR_MODEL_DIR to a folder that holds {Path(self.file).name}."
            ) from error
