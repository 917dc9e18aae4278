from tests.releases.installing import released_fixture  # noqa: F401
