from contextlib import ExitStack, closing

import pytest

from tests.plugins.mail.post_office import PostOffice


@pytest.fixture
def make_post():
    with ExitStack() as stack:
        yield lambda *args: stack.enter_context(closing(PostOffice(*args)))


@pytest.fixture
def post(make_post):
    return make_post()


@pytest.fixture
def config(post):
    return {
        "server": {"public_url": "https://games.example.com"},
        "limits": {"scale": 1},
        "plugins": {"enabled": ["chess"], "mail": post.settings},
    }


@pytest.fixture
def delivered(world, post):
    """Lets the queue run, and gives the one letter that came."""

    def wait():
        world.advance(1)
        return post.take()

    return wait
