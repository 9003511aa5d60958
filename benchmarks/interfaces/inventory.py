"""Every interface that there is, from the app and the command themselves, named as its row is."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from starlette.routing import Mount, Route, WebSocketRoute
from typer.main import get_command

from parlor import cli
from parlor.app import Club, Staff
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database
from parlor.infra.settings import Settings
from parlor.protocol.schema import Protocol
from scripts.api import SOCKETS


def _routes(routes: Iterable[Any], prefix: str = "") -> Iterator[str]:
    """Not from OpenAPI, which leaves out sockets and whatever is mounted."""
    for route in routes:
        match route:
            case Route(path=path, methods=methods):
                yield from (f"{how} {prefix}{path}" for how in methods or () if how != "HEAD")
            case WebSocketRoute(path=path):
                yield f"open {prefix}{path}"
            case Mount(path=path, routes=[]):
                yield f"GET {prefix}{path}/{{file}}"
            case Mount(path=path):
                yield from _routes(route.routes, prefix + path)
            case _:
                yield from _routes(route.original_router.routes, prefix)


def _messages() -> Iterator[str]:
    unions = Protocol.model_json_schema()["properties"]
    for path, name in SOCKETS.items():
        union = unions.get(f"{name}_request")
        kinds = list(union["discriminator"]["mapping"]) if union else ["pong"]
        # Audio travels in binary frames, which the schema does not have.
        yield from (f"{path} {kind}" for kind in kinds + ["audio"] * ("audio_stopped" in kinds))


def _commands(command: object, line: str) -> Iterator[str]:
    if not (parts := getattr(command, "commands", {})):
        yield line
    for name, part in parts.items():
        yield from _commands(part, f"{line} {name}")


def interfaces(given: Mapping[str, Any]) -> set[str]:
    """Those of a club with the ``given`` settings."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data=Path(folder), **given)
        app = Club(settings, Staff(settings), Database(settings.place), Cluster()).app
    return {*_routes(app.routes), *_messages(), *_commands(get_command(cli.app), "parlor")}
