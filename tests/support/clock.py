"""Making one request run while another waits for a thread."""

from contextlib import contextmanager
from itertools import count


@contextmanager
def while_hashing(clock, other_request, skip=0):
    """Run `other_request` once, while the block waits for a thread, after `skip` such waits."""
    waits = count()

    def in_thread(work):
        result = work()
        if next(waits) == skip:
            other_request()
        return result

    clock.in_thread = in_thread
    try:
        yield
    finally:
        del clock.in_thread
    assert next(waits) > skip, "The block did not wait that often"
