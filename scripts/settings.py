"""Prints the manual's page of settings and limits or, given ``example``, the example .env file."""

import sys

from pydantic.fields import FieldInfo

from parlor.archive.importer import MAX_IMPORTS
from parlor.arena.director import MAX_ENTRANTS
from parlor.arena.routes import ARENAS_A_MEMBER
from parlor.infra import limits
from parlor.infra.settings import Settings
from parlor.room.routes import ROOMS_A_PLAYER

SETTINGS = {f"PARLOR_{name.upper()}": field for name, field in Settings.model_fields.items()}


def usual(field: FieldInfo) -> str:
    value = None if field.default_factory else field.default
    return "" if value in (None, []) else str(value).lower().rstrip("/")


def example() -> None:
    print("# Copy this to .env, and take the # off what you want to change. Nothing has to be set.")
    for name, field in SETTINGS.items():
        print(f"\n# {field.description}\n#{name}={usual(field)}")


def manual() -> None:
    print("""<!-- Made by scripts/generate from src/parlor/infra/settings.py and limits.py. -->

# Settings and limits

Each setting is read from the environment, or from a `.env` file in the folder that Parlor is started in.
`.env.example` lists them all. None has to be set.

| Setting | Default | |
|---|---|---|""")
    for name, field in SETTINGS.items():
        print(f"| `{name}` | {usual(field) and f'`{usual(field)}`'} | {field.description} |")
    print("""
## Limits

Past a rate, the answer is 429. A cluster's nodes share each allowance. An address is the proxy's unless that is in
`PARLOR_TRUSTED_PROXIES`, so the limits for one are set above what a whole club behind one router does.

| What | For each | At once | Then, a minute |
|---|---|---|---|""")
    for rate in limits.RATES:
        print(f"| {rate.what} | {rate.each} | {rate.most} | {rate.per_minute} |")
    print(f"""
| What | Limit |
|---|---|
| A request or socket message | {limits.MAX_BODY // 1_024} KB; typed text 200 characters |
| Moves and other messages on a socket | 60 at once, then 20 a second |
| Audio | 15 s at once, then 1.5 times real time |
| Sockets | {limits.MAX_SOCKETS_A_PLAYER} a player; \
{limits.MAX_SOCKETS_AN_ADDRESS} an address for visitors with no name. \
A cluster may allow three more on each node. |
| Messages that a socket has not read | 256, and then it is closed |
| Chat | 300 characters. In a room, 8 lines at once and then 30 a minute; among spectators, 5 and then 18. |
| Rooms | {ROOMS_A_PLAYER} a player |
| Arenas | {ARENAS_A_MEMBER} to come for a member, up to a year ahead, with {MAX_ENTRANTS:,} entrants each |
| A copy of a lichess game | 600 moves |
| An import | {limits.MAX_UPLOAD // 2**20} MB an upload, 1,000 moves a game, {MAX_IMPORTS:,} games a member |""")


if __name__ == "__main__":
    {"example": example, "manual": manual}[sys.argv[1]]()
