"""gunicorn's plain gevent worker, with a stop that does not wait for idle connections."""

from functools import partial
from time import monotonic
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

STOP_SECONDS = 3
REQUESTS_BETWEEN_YIELDS = 8


class Worker(GeventWorker):  # type: ignore[misc]
    """`self.app.stop` is called as it stops, to send every socket's client away."""

    _busy = 0

    def run(self) -> None:
        servers = []
        for listener in self.sockets:
            listener.setblocking(True)
            pool = Pool(self.worker_connections)
            server = StreamServer(listener, handle=partial(self.handle, listener), spawn=pool)
            server.max_accept = 1 if self.cfg.workers > 1 else server.max_accept
            server.start()
            servers.append(server)
        while self.alive:
            self.notify()
            gevent.sleep(0.2)
        for server in servers:
            server.close()
        self.app.stop()
        deadline = monotonic() + STOP_SECONDS
        while self._busy and monotonic() < deadline:
            gevent.sleep(0.02)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        self._busy += 1
        try:
            super().handle_request(listener_name, req, sock, addr)
        finally:
            self._busy -= 1
        if req.req_number % REQUESTS_BETWEEN_YIELDS == 0:
            gevent.sleep(0.001)  # Pipelined requests would otherwise never let others in.

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C stops as gently as TERM does."""
        self.alive = False
