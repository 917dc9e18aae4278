"""Copying the embedded store out, and back."""

import os
from pathlib import Path

from oyunhane.kernel.cli.locks import lock_server
from oyunhane.kernel.config import Config
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.backups import copy_store
from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.store.erasure_list import note_erased, read_erased
from oyunhane.kernel.store.opening import choose_storage
from oyunhane.kernel.wire.loop import LoopClock

NOT_EMBEDDED = "this store is not embedded; use its database's own tools, as pg_dump"


def back_up(config: Config, target: Path) -> None:
    if _is_shared(config):
        raise StartError(NOT_EMBEDDED)
    if os.path.lexists(target):
        raise StartError(f"{target} exists already")
    copy_store(config.data_dir / FILE_NAME, target)


def restore_from(config: Config, source: Path) -> None:
    """The next start deletes again the accounts that are listed as erased beside the backup."""
    try:
        is_shared = _is_shared(config)
    except StartError:  # A new machine may lack a plugin, and the data must come back all the same.
        is_shared = False
    if is_shared:
        raise StartError(NOT_EMBEDDED)
    with lock_server(config.data_dir):
        if any(config.data_dir.glob(f"{FILE_NAME}*")):
            raise StartError(
                f"{config.data_dir} holds a store already; move its {FILE_NAME}* files away first"
            )
        try:
            known = read_erased(source.parent) - read_erased(config.backup_dir)
            note_erased(config.backup_dir, known)
        except OSError as error:
            raise StartError(f"cannot carry over the list of erased accounts: {error}") from None
        copy_store(source, config.data_dir / FILE_NAME)


def _is_shared(config: Config) -> bool:
    return choose_storage(config, Plugins(config), LoopClock()).shared
