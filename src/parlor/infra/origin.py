"""The address that this club's links carry."""

from starlette.requests import Request


def origin(request: Request) -> str:
    """The public one if the host has set it, or else the one that this request came to."""
    public: str | None = request.app.state.public_origin
    return public or str(request.base_url).rstrip("/")
