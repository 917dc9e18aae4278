"""Copying the embedded store, for a backup, a restore or a migration."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from oyunhane.kernel.errors import StartError

STEP_PAGES = 512

# macOS has no fdatasync.
flush_file = getattr(os, "fdatasync", os.fsync)


def copy_store(source: Path, target: Path) -> None:
    """The target appears whole, checked and flushed, or not at all.

    A running server goes on meanwhile: in WAL mode a reader blocks no writer. The copy is flushed
    in small steps, since a move's flush can have to wait for all that is queued for the disk.
    """
    partial = target.with_name(f".{target.name}.partial")
    try:
        with (
            open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file,
            closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as original,
            closing(sqlite3.connect(partial)) as copy,
        ):
            # Without one snapshot for all the steps, each commit would start the copy over.
            original.executescript("BEGIN; SELECT COUNT(*) FROM sqlite_master")
            original.backup(copy, pages=STEP_PAGES, progress=lambda *_: flush_file(file.fileno()))
            copy.execute("PRAGMA journal_mode = delete")
            copy.execute("SELECT version FROM schema_versions").fetchall()
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
        if verdict != "ok":
            raise StartError(f"{source} is damaged: {' '.join(verdict.split())}")
        partial.rename(target)
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"cannot copy the store {source} to {target}: {error}") from None
    finally:
        with suppress(OSError):
            partial.unlink()
