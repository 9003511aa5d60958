"""The log. A line may name a request, a route and a game, and never a token, a link or anybody's words."""

import logging
import secrets
from contextvars import ContextVar
from typing import TYPE_CHECKING

from pythonjsonlogger.json import JsonFormatter
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlor.infra import metrics
from parlor.infra.time import steady

if TYPE_CHECKING:
    from parlor.infra.settings import Settings

_REQUEST: ContextVar[str | None] = ContextVar("request", default=None)

log = logging.getLogger(__name__)


def _with_the_request(record: logging.LogRecord) -> bool:
    if request := _REQUEST.get():
        record.request = request
    return True


def start(settings: "Settings") -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_with_the_request)
    for_people = settings.log_format == "text" or (
        settings.log_format == "auto" and handler.stream.isatty()
    )
    handler.setFormatter(
        logging.Formatter("%(levelname)s: %(message)s")
        if for_people
        else JsonFormatter(
            ["levelname", "message"],
            rename_fields={"levelname": "level"},
            timestamp="time",
        )
    )
    logging.basicConfig(handlers=[handler])
    # Only ours: at that level the libraries log whole URLs.
    logging.getLogger("parlor").setLevel(settings.log_level.upper())


class Journal:
    """Gives each request an id, and logs and times it by its route, since a path can be a secret link."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, began = secrets.token_hex(6), steady()
        _REQUEST.set(request)

        async def noting(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message.get("headers", []),
                    (b"x-request-id", request.encode()),
                ]
                route, status = getattr(scope.get("route"), "path", "other"), message["status"]
                took = steady() - began
                metrics.REQUESTS.labels(route, f"{status // 100}xx").observe(took / 1_000)
                facts = {"method": scope["method"], "route": route, "status": status, "ms": took}
                log.info("%(method)s %(route)s %(status)d", facts, extra=facts)
            await send(message)

        await self._app(scope, receive, noting if scope["type"] == "http" else send)
