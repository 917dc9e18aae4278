"""The libraries of the `members` extra are imported on use, so a base install still serves."""

from collections.abc import Iterator
from contextlib import contextmanager

from oyunhane.kernel import FEATURE_DISABLED

INSTALL = "pip install 'oyunhane[members]'"


@contextmanager
def from_extra() -> Iterator[None]:
    """Around such an import. If the library is missing, the refusal says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise FEATURE_DISABLED(f"This needs {error.name}. Install it with: {INSTALL}") from None
