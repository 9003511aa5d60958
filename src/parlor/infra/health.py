"""What a load balancer or a monitor asks."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response, status
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, SecretStr

from parlor import __version__
from parlor.infra.database import Database, StorageError
from parlor.infra.identity import address
from parlor.infra.time import steady

_PATIENCE_S = 2
_GOOD_FOR = 1_000

State = Literal["ok", "down"]
BusState = State | Literal["unused"]


class Readiness(BaseModel):
    database: State
    bus: BusState
    recogniser: str


def _is_from_this_machine(request: Request) -> bool:
    """A proxy on this machine connects from it too, and says so in one of these."""
    forwarded = any(
        name in request.headers for name in ("x-forwarded-for", "forwarded", "x-real-ip")
    )
    with suppress(ValueError):
        host = request.url.hostname or ""
        by_a_local_name = host == "localhost" or ip_address(host).is_loopback
        return ip_address(address(request)).is_loopback and by_a_local_name and not forwarded
    return False


def routes(
    database: Database,
    bus: Callable[[], BusState],
    recogniser: Callable[[], str],
    token: SecretStr | None,
) -> APIRouter:
    router = APIRouter(tags=["Monitoring"])
    latest: dict[int, asyncio.Task[State]] = {}

    async def try_a_write() -> State:
        try:
            await asyncio.wait_for(database.check(), _PATIENCE_S)
        except (StorageError, TimeoutError):
            return "down"
        return "ok"

    @router.get("/health")
    async def health() -> dict[str, str]:
        """Whether the process is alive. It waits for nothing."""
        return {"status": "ok", "version": __version__}

    @router.get("/ready")
    async def ready(response: Response, speech: bool = False) -> Readiness:
        """503 unless games can be played. With `speech`, 503 also unless they can be heard."""
        if (second := steady() // _GOOD_FOR) not in latest:
            latest.clear()
            latest[second] = asyncio.create_task(try_a_write())
        found = Readiness(
            database=await asyncio.shield(latest[second]), bus=bus(), recogniser=recogniser()
        )
        if "down" in (found.database, found.bus) or (speech and found.recogniser != "ready"):
            response.status_code = status.HTTP_503_SERVICE_UNAVAILABLE
        return found

    @router.get("/metrics")
    async def metrics(request: Request) -> Response:
        """For Prometheus: from this machine or, if `PARLOR_METRICS_TOKEN` is set, with that as a bearer token."""
        given = request.headers.get("authorization", "").encode()
        if not (
            secrets.compare_digest(given, f"Bearer {token.get_secret_value()}".encode())
            if token
            else _is_from_this_machine(request)
        ):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "Metrics need PARLOR_METRICS_TOKEN.")
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return router
