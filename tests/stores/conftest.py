from tests.releases.installing import released_fixture  # noqa: F401
from tests.stores.opening import reopen_fixture  # noqa: F401
