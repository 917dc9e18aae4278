"""Keeping a data folder to one server, and to one of its workers."""

import fcntl
import time
from pathlib import Path
from typing import IO

from oyunhane.kernel.errors import StartError

WAIT_SECONDS = 2


def lock_server(data_dir: Path) -> IO[str]:
    """Waits a moment, since the worker of a killed master needs one to notice and exit."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = _open_private(data_dir / "server.lock")
    except OSError as error:
        denied = isinstance(error, PermissionError)
        remedy = "; make the folder as root, and give it to the server's user" if denied else ""
        raise StartError(
            f"cannot use the data folder {data_dir}: {error.strerror}{remedy}"
        ) from None
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return lock
        except BlockingIOError:
            time.sleep(0.05)
    lock.close()
    raise StartError(f"the data folder {data_dir} is locked by another running server")


def lock_worker(data_dir: Path) -> IO[str]:
    """On HUP the old worker is still serving, and its tables in memory must be the only ones."""
    lock = _open_private(data_dir / "worker.lock")
    fcntl.flock(lock, fcntl.LOCK_EX)
    return lock


def _open_private(file: Path) -> IO[str]:
    """Whoever can open a lock can hold it, and so keep the server from starting."""
    lock = file.open("w")
    file.chmod(0o600)
    return lock
