"""The IDs of deleted accounts, kept beside the backups so that they outlast a restore."""

import os
from collections.abc import Collection
from pathlib import Path

FILE_NAME = "erased-accounts.txt"


def read_erased(folder: Path) -> set[str]:
    try:
        return set(filter(str.isdecimal, (folder / FILE_NAME).read_text("latin-1").split()))
    except FileNotFoundError:
        return set()


def note_erased(folder: Path, user_ids: Collection[str]) -> None:
    """Each ID begins its line, so one that a full disk cut short spoils no other."""
    if user_ids:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(
            os.open(folder / FILE_NAME, os.O_CREAT | os.O_APPEND | os.O_WRONLY, 0o600), "w"
        ) as file:
            file.writelines(f"\n{user_id}" for user_id in sorted(user_ids))
            file.flush()
            os.fsync(file)
