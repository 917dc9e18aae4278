"""Log lines that name their request, and never a secret."""

import logging
import sys
import traceback
from contextvars import ContextVar

from oyunhane.kernel.timestamps import timestamp

log = logging.getLogger("oyunhane")
request_id: ContextVar[str] = ContextVar("request_id", default="")


class _Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        request = f" request={request_id.get()}" if request_id.get() else ""
        line = f"{timestamp(int(record.created * 1000))} {record.levelname} {record.getMessage()}"
        error = record.exc_info[1] if record.exc_info else None
        return line + request + (f"\n{_trace(error)}" if error else "")


def _trace(error: BaseException) -> str:
    """Where it was raised, without the message: that can quote a hand, a row or a password."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    cause = f"{_trace(error.__cause__)}\nwhich caused:\n" if error.__cause__ else ""
    return f"{cause}{frames}{type(error).__module__}.{type(error).__qualname__}"


def log_to_stderr(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(level.upper())
