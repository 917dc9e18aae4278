import pytest


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["chess", "ranking", "admin"], "chat": {}}}
