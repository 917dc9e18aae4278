"""gunicorn's gevent worker with our own HTTP loop. Stopping does not wait for idle connections."""

import os
import socket
from email.utils import formatdate
from time import monotonic
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

from oyunhane.kernel.wire.garbage import GarbageCollector

STOP_SECONDS = 3
TICK_SECONDS = 0.2
CHECK_SECONDS = 0.9


class Worker(GeventWorker):  # type: ignore[misc]
    """`self.app` has the node's `loop`, `flush_store`, and `stop`, which sends clients away."""

    def run(self) -> None:
        # Imported only now that gevent has patched the process: it leads to the models.
        from oyunhane.kernel.wire.connection import HttpConnection, WorkerContext
        from oyunhane.kernel.wire.writer import WriteBatch

        (listener,) = self.sockets
        host, port = listener.getsockname()[:2]
        batch = WriteBatch(self.app.flush_store)
        service = WorkerContext(self.wsgi, self.app.loop, batch, host, str(port))
        # Every pass ends with a flush, for whoever is told later and not as a client, as by mail.
        loop = gevent.get_hub().loop
        pass_ended = loop.prepare(priority=loop.MINPRI)
        pass_ended.start(self.app.flush_store)
        connections: set[HttpConnection] = set()

        def serve(sock: socket.socket, client: tuple[Any, ...]) -> None:
            connection = HttpConnection(service, sock)
            connections.add(connection)
            try:
                connection.run(client[0])
            finally:
                connections.remove(connection)

        listener.setblocking(True)
        server = StreamServer(listener, handle=serve, spawn=Pool(self.worker_connections))
        if self.cfg.workers > 1:
            server.max_accept = 1
        server.start()
        check_at, collector = 0.0, GarbageCollector()
        # An orphan gives up the port before the data folder, for which the next server waits.
        while self.alive and os.getppid() == self.ppid:
            service.date = f"date: {formatdate(usegmt=True)}"
            if (now := monotonic()) >= check_at:
                check_at = now + CHECK_SECONDS
                self.notify()
                for connection in list(connections):
                    connection.check(now)
                collector.collect_if_grown(len(connections))
            collector.collect_young()
            gevent.sleep(TICK_SECONDS)

        server.close()
        self.app.stop()
        deadline = monotonic() + STOP_SECONDS
        while any(each.busy for each in connections) and monotonic() < deadline:
            gevent.sleep(0.02)

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C stops as gently as TERM does."""
        self.alive = False
