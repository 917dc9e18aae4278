from contextlib import closing

import pytest

from tests.plugins.notifications.push_service import PushService


@pytest.fixture
def service(tmp_path, monkeypatch):
    with closing(PushService(tmp_path)) as started:
        monkeypatch.setenv("SSL_CERT_FILE", started.env["SSL_CERT_FILE"])
        yield started


@pytest.fixture
def config(service):
    plugins = {
        "enabled": ["chess", "okey", "nepali"],
        "notifications": {"push_hosts": [service.host]},
    }
    return {"server": {"public_url": "https://games.example.com"}, "plugins": plugins}
