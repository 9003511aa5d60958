"""Prints the manual's page of routes, sockets and messages, from the app itself."""

import json
import tempfile
from pathlib import Path
from typing import Any

from parlor.app import Club, Staff
from parlor.infra.cluster import Cluster
from parlor.infra.database import Database
from parlor.infra.settings import Settings
from parlor.protocol.schema import Protocol

Schema = dict[str, Any]

SOCKETS = {
    "/ws/games/{game}": "game",
    "/ws/lobby": "lobby",
    "/ws/rooms/{room}": "room",
    "/ws/watch/{game}": "watch",
    "/ws/arenas/{arena}": "arena",
    "/ws/tv/{channel}": "tv",
    "/ws/drills/{drill}": "drill",
    "/ws/practice": "practice",
    "/ws/concierge": "concierge",
}
INTRODUCTION = """<!-- Made by scripts/generate from the routes and src/parlor/protocol. -->

# API

The web client uses nothing else. A caller is known by a cookie, which `PUT /api/me`, `POST /api/members` and
`POST /api/sign-in` set. Bodies are JSON. A refusal is `{"detail": "a sentence"}`; a 503 is worth trying again.
[Terry's Gambit](gamchess.md) has an API of its own.

```console
$ curl -s -c cookies -X PUT localhost:8000/api/me --json '{"name": "Wanda"}'
null
$ curl -s -b cookies localhost:8000/api/computer-games --json '{"mode": "easy", "clock": null}'
{"type":"game","game":"…"}
```

## Routes

| Route | Takes | Gives | |
|---|---|---|---|"""
ABOUT_SOCKETS = """
## Sockets

Each text frame is one message, told apart by its `type`. Binary frames are audio: 16 kHz, mono, 16-bit little-endian.
Answer each `ping` with a `pong`, or be closed after 10 s. Codes 4401 (signed out), 4404 (not there) and 4429 (too
much) are final. After any other, connect again: a socket begins with the whole state.

| Socket | Send | Receive |
|---|---|---|"""


def shape(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2].partition("-")[0])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(shape, choices))
    if "const" in schema or "enum" in schema:
        return " or ".join(map(json.dumps, schema.get("enum", [schema.get("const")])))
    if schema.get("type") == "array":
        return f"[{shape(schema.get('items', {}))}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{name: {shape(values)}}}"
    return str(schema.get("type", ""))


def sentence(schema: Schema) -> str:
    return " ".join(schema.get("description", "").replace("``", "`").split())


def json_in(part: Schema) -> str:
    return shape(part.get("content", {}).get("application/json", {}).get("schema", {}))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(data=Path(folder))
        api = Club(settings, Staff(settings), Database(settings.place), Cluster()).app.openapi()
    print(INTRODUCTION)
    for path, methods in api["paths"].items():
        for method, route in (
            methods.items() if path.startswith(("/api", "/health", "/ready", "/metrics")) else ()
        ):
            query = [
                f"`?{one['name']}`" for one in route.get("parameters", []) if one["in"] == "query"
            ]
            takes = " ".join([*query, json_in(route.get("requestBody", {}))]).strip()
            print(
                f"| `{method.upper()} {path}` | {takes} | {json_in(route['responses']['200'])} | {sentence(route)} |"
            )
    print(ABOUT_SOCKETS)
    protocol = Protocol.model_json_schema()
    for path, name in SOCKETS.items():
        ways = (
            protocol["properties"].get(f"{name}_{way}", {"$ref": "Pong"})
            for way in ("request", "news")
        )
        print(f"| `{path}` | {' | '.join(shape(way).replace(' or ', ', ') for way in ways)} |")
    print(
        "\n## Shapes\n\nA field with `?` may be left out. Times are milliseconds, unless their name ends in `_s`.\n"
    )
    shapes = {
        name.partition("-")[0]: one for name, one in api["components"]["schemas"].items()
    } | protocol["$defs"]
    for name, one in sorted(shapes.items()):
        fields = ", ".join(
            f"{field}{'' if field in (*one.get('required', ()), 'type') else '?'}: {shape(its)}"
            for field, its in one.get("properties", {}).items()
        )
        if "ValidationError" not in name:
            print(f"- **{name}** `{fields or shape(one)}` {sentence(one)}".rstrip())


if __name__ == "__main__":
    main()
