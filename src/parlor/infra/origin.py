"""The address that this club's links carry."""

from starlette.requests import HTTPConnection


def origin(request: HTTPConnection) -> str:
    """The public one if the host has set it, or else the one that this request came to."""
    public: str | None = request.app.state.public_origin
    return public or f"{request.url.scheme.replace('ws', 'http')}://{request.url.netloc}"
