"""Copying the embedded store out, and back."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from oyunhane.kernel.cli.locks import lock_server
from oyunhane.kernel.config import Config
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.store.opening import choose_storage
from oyunhane.kernel.wire.loop import LoopClock


def back_up(config: Config, target: Path) -> None:
    """A running server goes on meanwhile: in WAL mode a reader blocks no writer."""
    _copy(_store(config), target)


def restore_from(config: Config, source: Path) -> None:
    store = _store(config)
    with lock_server(config.data_dir):
        if any(config.data_dir.glob(f"{FILE_NAME}*")):
            raise StartError(f"{config.data_dir} holds a store already; move its files away first")
        _copy(source, store)


def _store(config: Config) -> Path:
    if choose_storage(config, Plugins(config), LoopClock()).shared:
        raise StartError("this store is not embedded; use its database's own tools, as pg_dump")
    return config.data_dir / FILE_NAME


def _copy(source: Path, target: Path) -> None:
    """The target appears whole and checked, or not at all."""
    if os.path.lexists(target):
        raise StartError(f"{target} exists already")
    partial = target.with_name(f".{target.name}.partial")
    try:
        os.close(os.open(partial, os.O_CREAT | os.O_TRUNC | os.O_WRONLY, 0o600))
        original = sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)
        with closing(original), closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = delete")
            copy.execute("SELECT version FROM schema_versions").fetchall()
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
        if verdict != "ok":
            raise StartError(f"{source} is damaged: {' '.join(verdict.split())}")
        partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"cannot copy the store {source} to {target}: {error}") from None
    finally:
        with suppress(OSError):
            partial.unlink()
