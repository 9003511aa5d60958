"""A load balancer with no memory: each connection goes to the next node that takes it."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from itertools import cycle


def _pass_on(source, target):
    with suppress(OSError):
        while data := source.recv(65_536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


@contextmanager
def balancing(ports):
    turns = cycle(ports)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            for _ in ports * 2:
                with (
                    suppress(OSError),
                    socket.create_connection(("127.0.0.1", next(turns))) as node,
                ):
                    threading.Thread(
                        target=_pass_on, args=(self.request, node), daemon=True
                    ).start()
                    return _pass_on(node, self.request)
            return None

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
