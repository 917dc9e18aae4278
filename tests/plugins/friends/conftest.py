import pytest


@pytest.fixture
def config():
    return {"plugins": {"friends": {}, "chat": {}, "notifications": {}}}
