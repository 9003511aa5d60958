"""What every request must pass first: it is small, it is meant for this club, and its page is ours."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from parlor.infra.limits import GAMCHESS_PATH, MAX_BODY, MAX_UPLOAD, UPLOAD_PATH

_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' {lichess}; "
    "img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
)
_FOR_MONITORS = ("/health", "/ready", "/metrics")
_RESPONSE_HEADERS = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    # A friend link is a secret, so no other site may learn which page a player came from.
    "referrer-policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, public_origin: str | None, lichess: str) -> None:
        headers = _RESPONSE_HEADERS | {"content-security-policy": _POLICY.format(lichess=lichess)}
        self._headers = Headers(headers).raw
        self._app = app
        self._public_origin = public_origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = message.get("headers", [])
                names = {name for name, _ in given}
                if b"set-cookie" in names and self._is_encrypted(scope):
                    given = [
                        (name, value + b"; secure" * (name == b"set-cookie"))
                        for name, value in given
                    ]
                message["headers"] = [
                    *given,
                    *(one for one in self._headers if one[0] not in names),
                ]
            await send(message)

        is_http = scope["type"] == "http"
        app = self._app
        if scope["type"] != "lifespan" and (objection := self._objection(scope)):
            status, reason = objection
            app = JSONResponse({"detail": reason}, status) if is_http else WebSocketClose(1008)
        await app(scope, receive, send_with_headers if is_http else send)

    def _objection(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if scope["path"] not in _FOR_MONITORS and not self._is_our_name(host):
            return (
                421,
                "Parlor does not know this address. The host can set PARLOR_PUBLIC_URL to it.",
            )
        is_gamchess = scope["path"].startswith(GAMCHESS_PATH)
        # No other site's page can send that header, or open that socket with a cookie that counts.
        if scope.get("method") in ("GET", "HEAD") or (
            is_gamchess and ("authorization" in headers or scope["type"] == "websocket")
        ):
            return None
        if origin is not None and origin not in (
            self._public_origin,
            f"http://{host}",
            f"https://{host}",
        ):
            return 403, "Requests from other sites are refused."
        if is_gamchess:
            return None
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        most = MAX_UPLOAD if scope["path"] == UPLOAD_PATH else MAX_BODY
        if int(headers.get("content-length", 0)) > most:
            return 413, f"A request may hold at most {most:,} bytes."
        return None

    def _is_encrypted(self, scope: Scope) -> bool:
        """Decided for each request: the host may use plain localhost while friends use a tunnel."""
        public = urlsplit(self._public_origin or "")
        by_public_name = (
            public.scheme == "https" and Headers(scope=scope).get("host") == public.netloc
        )
        return bool(scope["scheme"] == "https" or by_public_name)

    def _is_our_name(self, host: str) -> bool:
        """Any site can point a name of its own at this machine, and would then pass as our origin."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            known = ("localhost", urlsplit(self._public_origin or "").hostname)
            return (
                name in known or name.endswith((".local", ".localhost")) or bool(ip_address(name))
            )
        except ValueError:
            return False
