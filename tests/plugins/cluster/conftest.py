import pytest

from tests.plugins.cluster.nodes import FakeCluster, LiveCluster


@pytest.fixture
def store(make_store):
    return make_store()


@pytest.fixture
def cluster(store, tmp_path, config):
    """Two nodes in this process."""
    cluster = FakeCluster(store, tmp_path)
    cluster.add(config)
    cluster.add(config)
    yield cluster
    cluster.kill()


@pytest.fixture
def live_cluster(store, tmp_path):
    """No node runs until `start`."""
    cluster = LiveCluster(store, tmp_path)
    yield cluster
    cluster.kill()
