"""Running the app: the port, HTTPS on a home network, and what the host sees in the terminal."""

import signal
import socket
from contextlib import suppress

import segno
import uvicorn
from pydantic import HttpUrl

from parlor.app import create_app
from parlor.infra import data_folder, lan
from parlor.infra.limits import MAX_BODY
from parlor.infra.settings import Settings
from parlor.play.hall import Hall


class CannotServe(Exception):
    """The message is for the host."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, hall: Hall) -> None:
        super().__init__(config)
        self._hall = hall

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hall.close()  # First, so that the sockets we close count as nobody's leaving.
        await super().shutdown(sockets)


def serve(settings: Settings, *, on_lan: bool) -> None:
    with (
        data_folder.claimed(settings.data),
        _listen("0.0.0.0" if on_lan else settings.host, settings.port) as listening,
    ):
        if on_lan:
            settings = _open_to_the_network(settings)
        else:
            print(f"Parlor is at {settings.public_origin or settings.local_origin}")
        print(f"Games are kept in {settings.data.resolve()}. Ctrl-C stops the server.", flush=True)
        app, hall = create_app(settings)
        config = uvicorn.Config(
            app,
            ws="websockets-sansio",
            ws_max_size=MAX_BODY,
            ws_per_message_deflate=False,
            # Our own pings do this, and measure the lag too. A gamchess client knows only these.
            ws_ping_interval=30 if settings.gamchess else None,
            ws_ping_timeout=40,
            log_level="warning",
            timeout_graceful_shutdown=3,
            ssl_certfile=settings.data / lan.CERTIFICATE if on_lan else None,
            ssl_keyfile=settings.data / lan.KEY if on_lan else None,
        )
        # uvicorn passes the signal on once it has stopped, and this lets Python clean up after that.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _Server(config, hall).run([listening])


def _listen(host: str, port: int) -> socket.socket:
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
    print(f"Parlor is at {link}")
    print("The browser will warn that it does not know the certificate. Its SHA-256 fingerprint is")
    print(f"{fingerprint}\nTo trust it for good, install {link}/certificate.crt")
    return settings.model_copy(update={"public_url": HttpUrl(link)})
