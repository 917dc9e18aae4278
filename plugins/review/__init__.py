"""What went wrong in a finished game, for every game that can value its positions."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.review.models import SCHEMA
from oyunhane.plugins.review.service import Reviews


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host) -> Reviews:
    return Reviews(host)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
