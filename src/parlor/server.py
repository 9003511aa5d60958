"""Running the app: the port, HTTPS on a home network, and what the host sees in the terminal."""

import signal
import socket
from contextlib import AsyncExitStack, suppress

import segno
import uvicorn
from pydantic import HttpUrl
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from parlor.infra import journal, lan
from parlor.infra.limits import MAX_BODY
from parlor.infra.settings import Settings
from parlor.node import Node


class CannotServe(Exception):
    """The message is for the host."""


class _Request(HttpToolsProtocol):
    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # A cycle, which uvicorn takes apart only if there was no upgrade.


class _Socket(WebSocketsSansIOProtocol):
    def start_keepalive(self) -> None:
        """Called once the handshake is over. Its headers would be a tenth of a game's memory."""
        self.request.headers.clear()
        self.response.headers.clear()
        super().start_keepalive()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # A cycle.


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, node: Node) -> None:
        super().__init__(config)
        self._node, self._running = node, AsyncExitStack()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._running.enter_async_context(self._node.running())
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in self.servers:
            listener.close()
        # First, so that the sockets we close count as nobody's leaving.
        await self._running.aclose()
        await super().shutdown(sockets)


def serve(settings: Settings, *, on_lan: bool) -> None:
    if settings.nats_url and not settings.database_url:
        raise CannotServe(
            "Nodes cannot share SQLite. Set PARLOR_DATABASE_URL too, or unset PARLOR_NATS_URL."
        )
    journal.start(settings)
    _allow_many_sockets()
    with (
        settings.place.claimed(shared=settings.nats_url is not None),
        listen("0.0.0.0" if on_lan else settings.host, settings.port) as listening,
    ):
        if on_lan:
            settings = _open_to_the_network(settings)
        else:
            print(f"Parlor is at {settings.origin}")
        kept_in = "PostgreSQL" if settings.database_url else settings.data.resolve()
        print(f"Games are kept in {kept_in}. Ctrl-C stops the server.", flush=True)
        config = uvicorn.Config(
            node := Node(settings),
            lifespan="off",
            http=_Request,
            ws=_Socket,
            ws_max_size=MAX_BODY,
            ws_per_message_deflate=False,
            # Our own pings do this, and measure the lag too. A gamchess client knows only these.
            ws_ping_interval=30 if settings.gamchess else None,
            ws_ping_timeout=40,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
            log_config=None,
            access_log=False,
            timeout_keep_alive=130,  # Longer than a proxy keeps one, or its request could cross with our closing.
            timeout_graceful_shutdown=3,
            ssl_certfile=settings.data / lan.CERTIFICATE if on_lan else None,
            ssl_keyfile=settings.data / lan.KEY if on_lan else None,
        )
        # uvicorn passes the signal on once it has stopped, and this lets Python clean up after that.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _Server(config, node).run([listening])


def _allow_many_sockets() -> None:
    """Most systems start a process with room for 1,024 or fewer, and let it ask for more."""
    with suppress(ImportError, ValueError):
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (65_536 if most < 0 else most, most))


def listen(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2_048
        )
    except OSError as error:
        raise CannotServe(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --port."
        ) from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def _open_to_the_network(settings: Settings) -> Settings:
    if not (addresses := lan.addresses()):
        raise CannotServe("--lan needs a network, and this machine is not on one.")
    fingerprint = lan.certify(settings.data, addresses)
    link = settings.public_origin or f"https://{addresses[0]}:{settings.port}"
    segno.make_qr(link).terminal(compact=True, border=2)
    print(f"Parlor is at {link} (on this machine too)")
    print("The browser will warn that it does not know the certificate. Its SHA-256 fingerprint is")
    print(f"{fingerprint}\nTo trust it for good, install {link}/certificate.crt")
    return settings.model_copy(update={"public_url": HttpUrl(link)})
