"""Reading a list in a process of its own, which has a cap on its memory and its time.

A small workbook can ask for gigabytes, and the server must go on while a large one is read.
"""

import resource
import sys
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

import msgspec
from gevent import subprocess
from msgspec import Struct

from oyunhane.kernel import ApiError, Host
from oyunhane.plugins.members.lists.faults import MAX_BYTES, fault
from oyunhane.plugins.members.lists.people import PeopleList, read_people

MAX_MEMORY_BYTES = 256 * 2**20
MAX_CPU_SECONDS = 10
MAX_SECONDS = 60


class _Answer(Struct):
    """A list, or the arguments of an `ApiError`."""

    read: PeopleList | None = None
    refusal: tuple[int, str, str, dict[str, Any]] | None = None


def read_list(host: Host, data: bytes) -> PeopleList:
    if len(data) > MAX_BYTES:
        raise fault("list_too_big")
    today = datetime.fromtimestamp(host.clock.now() / 1000, UTC).date()
    if host.simulated:
        return read_people(data, today)
    command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()", str(today)]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise fault("list_too_heavy") from None
    if child.returncode:  # A cap ends it with a signal.
        is_heavy = child.returncode < 0 or b"MemoryError" in child.stderr
        raise fault("list_too_heavy" if is_heavy else "list_unreadable")
    answer = msgspec.json.decode(child.stdout, type=_Answer)
    if answer.refusal:
        raise ApiError(*answer.refusal)
    assert answer.read
    return answer.read


def main() -> None:
    caps = {
        resource.RLIMIT_DATA: MAX_MEMORY_BYTES,
        resource.RLIMIT_CPU: MAX_CPU_SECONDS,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        with suppress(ValueError):  # A lower cap holds already, or macOS has no such cap.
            resource.setrlimit(kind, (cap, cap))
    try:
        answer = _Answer(read_people(sys.stdin.buffer.read(), date.fromisoformat(sys.argv[1])))
    except ApiError as error:
        answer = _Answer(refusal=(error.status, error.code, error.message, error.extras))
    sys.stdout.buffer.write(msgspec.json.encode(answer))
