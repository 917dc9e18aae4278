from contextlib import ExitStack, closing

import pytest

from tests.plugins.mail.smtp_server import SmtpServer


@pytest.fixture
def make_smtp():
    with ExitStack() as stack:
        yield lambda *args: stack.enter_context(closing(SmtpServer(*args)))


@pytest.fixture
def smtp(make_smtp):
    return make_smtp()


@pytest.fixture
def config(smtp):
    return {
        "server": {"public_url": "https://games.example.com"},
        "limits": {"scale": 1},
        "plugins": {"enabled": ["chess"], "mail": smtp.settings},
    }


@pytest.fixture
def delivered(world, smtp):
    """Lets the queue run, and gives the one mail that came."""

    def wait():
        world.advance(1)
        return smtp.take()

    return wait
