"""Every setting, read from ``PARLOR_*`` in the environment or in ``.env``."""

import re
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    AnyWebsocketUrl,
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from parlor.infra.storage.place import Place
from parlor.protocol.lobby import Pool


def _whole_site(url: HttpUrl) -> HttpUrl:
    if url.path not in (None, "/") or url.query or url.username:
        raise ValueError("give only the scheme, host and port, such as https://chess.example.org")
    return url


def pool_named(name: str) -> Pool:
    found = re.fullmatch(r"\s*(easy|blindfold|board)\s+(\d+)\s*\+\s*(\d+)\s*", name.lower())
    if not found:
        raise ValueError(f"{name.strip()!r} is not a mode and a time control, such as 'board 3+2'")
    mode, minutes, increment = found[1], int(found[2]), int(found[3])
    clock = {"base_s": minutes * 60, "increment_s": increment}
    return Pool.model_validate(
        {"name": f"{mode} {minutes}+{increment}", "mode": mode, "clock": clock}
    )


def _listed(given: str | list[object]) -> Sequence[object]:
    return (
        [part.strip() for part in re.split("[,;]", given) if part.strip()]
        if isinstance(given, str)
        else given
    )


def _pools(given: str | list[object]) -> object:
    return [pool_named(name) if isinstance(name, str) else name for name in _listed(given)]


def _postgres_url(url: SecretStr) -> SecretStr:
    if not url.get_secret_value().startswith(("postgresql://", "postgres://")):
        raise ValueError("give a URL such as postgresql://parlor:password@host/parlor")
    return url


def _nats_urls(urls: SecretStr) -> SecretStr:
    if not all(
        url.strip().startswith(("nats://", "tls://")) for url in urls.get_secret_value().split(",")
    ):
        raise ValueError("give a URL such as nats://parlor:password@host:4222")
    return urls


def _clerk_host(key: str) -> str:
    return b64decode(key.split("_", 2)[-1] + "==").decode("latin-1").removesuffix("$")


def _clerk_key(key: str) -> str:
    if not (
        key.startswith(("pk_test_", "pk_live_")) and re.fullmatch(r"[a-z0-9.-]+", _clerk_host(key))
    ):
        raise ValueError("give Clerk's publishable key, which starts with pk_")
    return key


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
    database_url: Annotated[SecretStr, AfterValidator(_postgres_url)] | None = None
    nats_url: Annotated[SecretStr, AfterValidator(_nats_urls)] | None = None
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, BeforeValidator(_listed)] = Field(
        default_factory=list
    )
    metrics_token: SecretStr | None = None
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "warning"
    log_format: Annotated[Literal["auto", "text", "json"], BeforeValidator(str.lower)] = "auto"
    grace_s: Annotated[float, Field(gt=0, le=86_400)] = 60
    pool_grace_s: Annotated[float, Field(gt=0, le=86_400)] = 10
    extra_pools: Annotated[list[Pool], NoDecode, BeforeValidator(_pools)] = Field(
        default_factory=list
    )
    keep_games_days: Annotated[int, Field(ge=1, le=100_000)] | None = None

    model_dir: Path | None = None
    model_cache: Path = Field(default_factory=lambda: user_cache_path("parlor"))
    hub_url: HttpUrl = HttpUrl("https://huggingface.co")
    hearing_workers: Annotated[int, Field(ge=0, le=64)] = 1

    stockfish: Path | None = None
    engine_workers: Annotated[int, Field(ge=1, le=64)] = 2

    deepgram_key: SecretStr | None = None
    deepgram_url: AnyWebsocketUrl = AnyWebsocketUrl("wss://api.deepgram.com/v1/listen")

    lichess_url: Annotated[HttpUrl, AfterValidator(_whole_site)] = HttpUrl("https://lichess.org")

    gamchess: bool = False
    facepunch_url: HttpUrl = HttpUrl("https://public.facepunch.com/sbox/auth/token")
    session_secret: SecretStr | None = None
    polling_grace_s: Annotated[float, Field(gt=0, le=86_400)] = 90

    steam: bool = False
    steam_url: HttpUrl = HttpUrl("https://steamcommunity.com/openid/login")
    clerk_publishable_key: Annotated[str, AfterValidator(_clerk_key)] | None = None
    clerk_url: HttpUrl | None = None

    @property
    def clerk_origin(self) -> str | None:
        """Clerk's Frontend API, which the publishable key names."""
        if not self.clerk_publishable_key:
            return None
        return str(self.clerk_url or f"https://{_clerk_host(self.clerk_publishable_key)}").rstrip(
            "/"
        )

    @property
    def place(self) -> Place:
        return Place(self.data, self.database_url.get_secret_value() if self.database_url else None)

    @property
    def origin(self) -> str:
        """The address for links that are made outside any request."""
        if self.public_origin:
            return self.public_origin
        host = "localhost" if self.host in ("127.0.0.1", "0.0.0.0", "::", "::1") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    @property
    def public_origin(self) -> str | None:
        return str(self.public_url).rstrip("/") if self.public_url else None
