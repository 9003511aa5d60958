"""Every setting, read from ``PARLOR_*`` in the environment or in ``.env``."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, AnyWebsocketUrl, Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _whole_site(url: HttpUrl) -> HttpUrl:
    if url.path not in (None, "/") or url.query or url.username:
        raise ValueError("give only the scheme, host and port, such as https://chess.example.org")
    return url


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PARLOR_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=1, le=65_535)] = 8000
    data: Path = Field(default_factory=lambda: user_data_path("parlor"))
    public_url: Annotated[HttpUrl, AfterValidator(_whole_site)] | None = None
    grace_s: Annotated[float, Field(gt=0, le=86_400)] = 60

    model_dir: Path | None = None
    model_cache: Path = Field(default_factory=lambda: user_cache_path("parlor"))
    hub_url: HttpUrl = HttpUrl("https://huggingface.co")
    hearing_workers: Annotated[int, Field(ge=1, le=64)] = 1

    deepgram_key: SecretStr | None = None
    deepgram_url: AnyWebsocketUrl = AnyWebsocketUrl("wss://api.deepgram.com/v1/listen")

    @property
    def public_origin(self) -> str | None:
        return str(self.public_url).rstrip("/") if self.public_url else None
