"""`oyunhane serve`: gunicorn in the foreground.

The master imports no plugin and no model, since peewee and psycopg must come after gevent has
patched the process. What needs them runs in a worker, or in a child that is forked to try it.
"""

import os
import resource
import socket
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication

from oyunhane.kernel.cli.locks import lock_server, lock_worker
from oyunhane.kernel.config import Config
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.logs import log, log_to_stderr

SPARE_CONNECTIONS = 10_000
# gunicorn sets no backlog on a socket that it is given.
BACKLOG = 2_048


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: Config) -> None:
        log_to_stderr(config.server.log_level)
        self.stop: Callable[[], None] = lambda: None
        self._config = config
        self._shared = _try_in_child(config, migrate=True)
        self._locks = [] if self._shared else [lock_server(config.data_dir)]
        self._fd = _listen(config).detach()
        _raise_file_limit(config.limits.sockets)
        super().__init__()

    def load_config(self) -> None:
        settings = {
            "bind": f"fd://{self._fd}",
            "workers": self._config.server.workers,
            "worker_class": "oyunhane.kernel.wire.worker.Worker",
            # Sockets count as connections, and at this limit requests would hang in silence.
            "worker_connections": self._config.limits.sockets + SPARE_CONNECTIONS,
            "graceful_timeout": 10,
            "control_socket_disable": True,
            "loglevel": "warning",
        }
        for name, value in settings.items():
            self.cfg.set(name, value)

    def reload(self) -> None:
        """On HUP, the new workers get the config file as it is now, if that works."""
        old = self._config
        try:
            new = Config.read(old.path, os.environ)
            shared = _try_in_child(new, migrate=False)
            if (new.data_dir, new.server.bind, shared) != (
                old.data_dir,
                old.server.bind,
                self._shared,
            ):
                raise StartError("a change of bind, data_dir or storage needs a restart")
            self._config = new
        except StartError as error:
            log.error("the old config stays in use: %s", error)
        super().reload()

    def load(self) -> Any:
        from oyunhane.kernel.cli.nodes import start_node

        log_to_stderr(self._config.server.log_level)
        if not self._shared:
            self._locks.append(lock_worker(self._config.data_dir))
        try:
            app, self.flush_store = start_node(self._config)
        except StartError as error:
            if not self._shared:
                raise
            # gunicorn would stop for good, though the store may be back in a moment.
            log.error("a worker will try again: %s", error)
            time.sleep(1)
            sys.exit(1)
        self.loop, self.stop = app.loop, app.disconnect_clients
        return app.wsgi


def _try_in_child(config: Config, *, migrate: bool) -> bool:
    """Whether the storage is shared. Raises whatever would stop a worker from starting."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            from oyunhane.kernel.cli.nodes import dry_run

            os.write(writer, b"shared" if dry_run(config, migrate=migrate) else b"embedded")
        except StartError as error:
            os.write(writer, str(error).encode(errors="replace"))
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, encoding="utf-8") as pipe:
        answer = pipe.read()
    with suppress(ChildProcessError):  # A running gunicorn reaps every child.
        os.waitpid(child, 0)
    if answer not in ("shared", "embedded"):
        raise StartError(answer or "the server cannot start")
    return answer == "shared"


def _listen(config: Config) -> socket.socket:
    host, port = config.server.address
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # Python would otherwise keep `[::]` to IPv6 alone.
        dual_stack = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=dual_stack
        )
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise StartError(f"cannot listen on {config.server.bind}: {cause}") from None


def _raise_file_limit(sockets: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = sockets + SPARE_CONNECTIONS
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError):  # macOS has a lower limit than it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    if allowed < sockets:
        log.warning("the system allows %d open files, which is below limits.sockets", allowed)
