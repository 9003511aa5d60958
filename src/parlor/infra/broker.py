"""Connecting to NATS."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pydantic import SecretStr

if TYPE_CHECKING:
    from nats.aio.client import Client


class NoBus(Exception):
    """The message is for the host, and holds no password."""


async def connect(urls: SecretStr, on_trouble: Callable[[str], None] | None = None) -> "Client":
    """With ``on_trouble``, the connection is never mended, since messages may have been lost meanwhile."""
    # Slow to load, and a single server never needs them.
    from nats.aio.client import Client
    from nats.errors import Error

    async def on_error(error: Exception) -> None:
        if on_trouble and client.is_connected:
            on_trouble(f"NATS has failed ({type(error).__name__}).")

    async def on_closed() -> None:
        if on_trouble:
            on_trouble("The connection to NATS is lost.")

    client = Client()
    try:
        await client.connect(
            [url.strip() for url in urls.get_secret_value().split(",")],
            error_cb=on_error,
            closed_cb=on_closed,
            allow_reconnect=on_trouble is None,
            max_reconnect_attempts=1 if on_trouble else -1,
            reconnect_time_wait=0 if on_trouble else 1,
            ping_interval=2,
            no_echo=True,
        )
    except (OSError, ValueError, Error) as error:
        refused = "Authorization" in str(error)
        raise NoBus(
            "NATS has refused the name or password in PARLOR_NATS_URL."
            if refused
            else "NATS cannot be reached at PARLOR_NATS_URL."
        ) from None
    return client
