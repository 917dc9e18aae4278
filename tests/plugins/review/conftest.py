import pytest

from oyunhane.plugins.chess.game import Chess
from tests.support.plugins import install_plugin  # noqa: F401


@pytest.fixture
def config():
    games = ["chess", "dama", "dama_normal", "tavla", "okey"]
    return {"plugins": {"enabled": [*games, "replays", "review"]}}


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(Chess, "value_budget", 1500)
