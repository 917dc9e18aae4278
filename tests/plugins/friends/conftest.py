import pytest


@pytest.fixture
def config():
    sections = {"friends": {}, "chat": {}, "notifications": {}}
    return {"plugins": {"enabled": ["chess", "okey", "admin"], **sections}}
