"""Measuring in a child process, so that whatever a request changes is gone for the next one."""

import gc
import json
import os
import shutil
import time
import traceback
from typing import NamedTuple

from oyunhane.kernel.store.embedded import FILE_NAME


class Cost(NamedTuple):
    ms: float
    size: int
    """The bytes of the answer."""


class NotTimed(Exception):
    pass


def timed(work):
    """`work` returns the size of its answer. Other threads only stand in for other servers."""
    began = time.thread_time()
    size = work()
    return Cost((time.thread_time() - began) * 1000, size)


def in_child(world, measure):
    """The child's commits stay in SQLite's log, which is then thrown away."""
    database = world.host.database
    database.close()
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            gc.disable()
            database.connect()
            database.pragma("wal_autocheckpoint", 0)
            outcome = measure()
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            outcome = f"{error!r:.200} in {place.name}"
        try:
            os.write(writer, json.dumps(outcome).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        outcome = json.loads(pipe.read() or b'"its process died"')
    os.waitpid(child, 0)
    for log in world.host.embedded_file.parent.glob(f"{FILE_NAME}-*"):
        log.unlink()
    # A start would delete again the accounts that are listed there as erased.
    shutil.rmtree(world.host.config.backup_dir, ignore_errors=True)
    if isinstance(outcome, str):
        raise NotTimed(outcome)
    return Cost(*outcome)
