import gevent
import pytest


@pytest.fixture(autouse=True)
def the_loop_knows_the_time():
    """gevent counts a timeout from when its loop last ran, which may be many tests ago."""
    gevent.get_hub().loop.update_now()
