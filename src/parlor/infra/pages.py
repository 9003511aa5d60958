"""The built web client."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, status
from fastapi.responses import FileResponse, Response
from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from parlor.infra.lan import CERTIFICATE

WEB = Path(__file__).parent.parent / "web"
PAGES = (
    *("/", "/game/{game}", "/invite/{invite}", "/practice", "/archive", "/archive/{game}"),
    *("/leaderboard", "/member", "/join", "/sign-in", "/account", "/admin", "/ticket"),
    *("/rooms", "/room/{room}", "/drills", "/drills/{drill}"),
    *("/watch", "/watch/{game}", "/arenas", "/arena/{arena}"),
    *("/lichess", "/puzzles", "/tv"),
)
APP_FILES = (
    *("/manifest.webmanifest", "/icon-192.png", "/icon-512.png"),
    *("/service-worker.js", "/offline.html", "/offline.css"),
)
"""What makes it installable. These keep their names, and a service worker must be at the root."""


class _Assets(StaticFiles):
    """Their names hold a hash of their content, so a browser may keep them. The build has packed the code."""

    def __init__(self) -> None:
        super().__init__(directory=WEB / "assets")

    async def get_response(self, path: str, scope: Scope) -> Response:
        accepted = Headers(scope=scope).get("accept-encoding", "").replace(" ", "").split(",")
        packed = "br" in accepted and path.endswith((".js", ".css"))
        response = await super().get_response(path + ".br" * packed, scope)
        if packed:
            response.headers.update({"content-encoding": "br", "vary": "accept-encoding"})
        response.headers["cache-control"] = "public, max-age=31536000, immutable"
        return response


def assets() -> ASGIApp:
    return GZipMiddleware(_Assets(), compresslevel=5)


def page(status_code: int = status.HTTP_200_OK) -> FileResponse:
    return FileResponse(WEB / "index.html", status_code, {"cache-control": "no-cache"})


def _app_file(request: Request) -> FileResponse:
    return FileResponse(
        WEB / request.scope["route"].path[1:], headers={"cache-control": "no-cache"}
    )


def routes(data: Path) -> APIRouter:
    router = APIRouter()
    for path in PAGES:
        router.add_api_route(path, lambda: page())
    for path in APP_FILES:
        router.add_api_route(path, _app_file)

    @router.get("/certificate.crt")
    def certificate() -> FileResponse:
        if not (data / CERTIFICATE).exists():
            raise HTTPException(
                status.HTTP_404_NOT_FOUND, "Start Parlor with --lan to make a certificate."
            )
        return FileResponse(data / CERTIFICATE, media_type="application/x-x509-ca-cert")

    return router
