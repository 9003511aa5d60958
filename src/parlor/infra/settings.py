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
        use_attribute_docstrings=True,
    )

    host: str = "127.0.0.1"
    """The address to listen on."""
    port: Annotated[int, Field(ge=1, le=65_535)] = 8000
    """The port to listen on."""
    data: Path = Field(default_factory=lambda: user_data_path("parlor"))
    """The folder that the club is stored in. Without it, the user's data folder; with ./run, data/."""
    public_url: Annotated[HttpUrl, AfterValidator(_whole_site)] | None = None
    """The address in links and sign-ins, such as https://chess.example.org."""
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, BeforeValidator(_listed)] = []
    """The addresses or networks whose X-Forwarded-For is believed, such as 127.0.0.1, 10.0.0.0/8."""

    database_url: Annotated[SecretStr, AfterValidator(_postgres_url)] | None = None
    """Store the club in PostgreSQL: postgresql://parlor:password@host/parlor."""
    nats_url: Annotated[SecretStr, AfterValidator(_nats_urls)] | None = None
    """With a database URL, be a node of a cluster: nats://parlor:password@host:4222, or several with commas."""
    metrics_token: SecretStr | None = None
    """The bearer token that /metrics asks for. Without one, it answers only this machine."""
    log_level: Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)] = (
        "warning"
    )
    """info, warning or error. info adds a line for each request and each game's end."""
    log_format: Annotated[Literal["auto", "text", "json"], BeforeValidator(str.lower)] = "auto"
    """text, json or auto, which is text in a terminal and JSON elsewhere."""

    grace_s: Annotated[float, Field(gt=0, le=86_400)] = 60
    """Seconds for which a disconnected player may return."""
    pool_grace_s: Annotated[float, Field(gt=0, le=86_400)] = 10
    """The same in a pool game."""
    extra_pools: Annotated[list[Pool], NoDecode, BeforeValidator(_pools)] = []
    """More pools, such as board 3+2, easy 15+10."""
    keep_games_days: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """Delete games this long after they ended or were imported. Without it, they stay."""

    model_dir: Path | None = None
    """Read the speech model and the built-in voice from this folder, and fetch nothing."""
    model_cache: Path = Field(default_factory=lambda: user_cache_path("parlor"))
    """Where fetched models are kept. Without it, the user's cache folder; with ./run, .cache/models."""
    hub_url: HttpUrl = HttpUrl("https://huggingface.co")
    """Where they are fetched from."""
    hearing_workers: Annotated[int, Field(ge=0, le=64)] = 1
    """Recogniser processes. With 0, a node leaves all hearing to parlor worker."""
    stockfish: Path | None = None
    """The engine, if it is not on PATH."""
    engine_workers: Annotated[int, Field(ge=1, le=64)] = 2
    """How many engines think at once."""

    deepgram_key: SecretStr | None = None
    """Have Deepgram hear players on their own turn."""
    deepgram_url: AnyWebsocketUrl = AnyWebsocketUrl("wss://api.deepgram.com/v1/listen")
    """Its streaming address."""
    lichess_url: Annotated[HttpUrl, AfterValidator(_whole_site)] = HttpUrl("https://lichess.org")
    """The lichess to link to."""
    steam: bool = False
    """Offer signing in with Steam."""
    steam_url: HttpUrl = HttpUrl("https://steamcommunity.com/openid/login")
    """Its OpenID address."""
    clerk_publishable_key: Annotated[str, AfterValidator(_clerk_key)] | None = None
    """Offer signing in with Clerk."""
    clerk_url: HttpUrl | None = None
    """Its Frontend API, if that is not the host that the key names."""

    gamchess: bool = False
    """Serve the gamchess API to Terry's Gambit."""
    facepunch_url: HttpUrl = HttpUrl("https://public.facepunch.com/sbox/auth/token")
    """Where its clients' tokens are checked."""
    session_secret: SecretStr | None = None
    """What signs its sessions. Without it, a key that is made and stored with the club."""
    polling_grace_s: Annotated[float, Field(gt=0, le=86_400)] = 90
    """Seconds for which one of its clients may stop polling."""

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
