"""gunicorn's plain gevent worker, with our connections and a stop that waits for no idle one."""

import os
import socket
from email.utils import formatdate
from time import monotonic
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

from oyunhane.kernel.wire.collector import Collector

STOP_SECONDS = 3
TICK_SECONDS = 0.2
CHECK_SECONDS = 0.9


class Worker(GeventWorker):  # type: ignore[misc]
    """`self.app.stop` is called as it stops, to send every socket's client away."""

    def run(self) -> None:
        # Imported only now that gevent has patched the process: it leads to the models.
        from oyunhane.kernel.wire.conversation import Conversation, Service

        (listener,) = self.sockets
        host, port = listener.getsockname()[:2]
        service = Service(self.wsgi, host, str(port))
        conversations: set[Conversation] = set()

        def converse(sock: socket.socket, client: tuple[Any, ...]) -> None:
            conversation = Conversation(service, sock)
            conversations.add(conversation)
            try:
                conversation.run(client[0])
            finally:
                conversations.remove(conversation)

        listener.setblocking(True)
        server = StreamServer(listener, handle=converse, spawn=Pool(self.worker_connections))
        if self.cfg.workers > 1:
            server.max_accept = 1
        server.start()
        check_at, collector = 0.0, Collector()
        # An orphan gives up the port before the data folder, for which the next server waits.
        while self.alive and os.getppid() == self.ppid:
            service.date = f"date: {formatdate(usegmt=True)}"
            if (now := monotonic()) >= check_at:
                check_at = now + CHECK_SECONDS
                self.notify()
                for conversation in list(conversations):
                    conversation.check(now)
                collector.collect_if_grown()
            collector.collect_young()
            gevent.sleep(TICK_SECONDS)

        server.close()
        self.app.stop()
        deadline = monotonic() + STOP_SECONDS
        while any(each.busy for each in conversations) and monotonic() < deadline:
            gevent.sleep(0.02)

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C stops as gently as TERM does."""
        self.alive = False
