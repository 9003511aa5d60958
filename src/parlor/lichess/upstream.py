"""The one gate for everything that our server asks of lichess."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property

import httpx

from parlor import __version__
from parlor.infra.cluster import Cluster
from parlor.infra.time import now

_QUIET_MS = 60_000
_PATIENCE_S = 8


class Unavailable(Exception):
    """The message is for the player, and never holds anything that was sent."""


class Upstream:
    def __init__(self, url: str, club: str | None, cluster: Cluster) -> None:
        """``club`` is our own address, so that lichess knows whom to complain to."""
        self.url, self._club = url.rstrip("/"), f", {club}" if club else ""
        self._keeping_quiet = cluster.share(self._keep_quiet)
        self._quiet_until = 0

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        agent = f"Parlor/{__version__} (parlor-chess, a self-hosted chess club{self._club})"
        return httpx.AsyncClient(
            base_url=self.url, headers={"user-agent": agent, "accept": "application/json"}
        )

    @asynccontextmanager
    async def get(
        self, path: str, *, token: str | None = None, read_s: float = _PATIENCE_S
    ) -> AsyncIterator[httpx.Response]:
        """After a 429, nothing at all is asked for a minute."""
        if now() < self._quiet_until:
            raise Unavailable("lichess has asked this club to wait a minute.")
        headers = {"authorization": f"Bearer {token}"} if token else {}
        try:
            async with self._client.stream(
                "GET", path, headers=headers, timeout=httpx.Timeout(_PATIENCE_S, read=read_s)
            ) as answer:
                if answer.status_code == httpx.codes.TOO_MANY_REQUESTS:
                    await self._keeping_quiet.everywhere()
                    raise Unavailable("lichess has asked this club to wait a minute.")
                yield answer
        except httpx.HTTPError:
            raise Unavailable("lichess is not answering.") from None

    async def _keep_quiet(self) -> None:
        self._quiet_until = now() + _QUIET_MS
