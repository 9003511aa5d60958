"""The address that this club's links carry."""

from starlette.requests import HTTPConnection

from parlor.infra.database import Database, Statement


def origin(request: HTTPConnection) -> str:
    """The public one if the host has set it, or else the one that this request came to."""
    public: str | None = request.app.state.public_origin
    return public or f"{request.url.scheme.replace('ws', 'http')}://{request.url.netloc}"


def settling_at(address: str) -> Statement:
    return "UPDATE club SET address = ?", (address,)


async def last_address(database: Database) -> str | None:
    """Where the club was last served. With `--lan` or `--port`, the settings do not say."""
    address: str | None = (await database.read("SELECT address FROM club"))[0][0]
    return address
