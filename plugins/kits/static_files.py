"""Listing a package's browser files for `Game.board`."""

from pathlib import Path


def static_files(module_file: str) -> tuple[Path, ...]:
    """Every file in the `static` folder beside a module, with its `game.js` or `page.js` first.

    Hidden files and editors' backups are left out.
    """
    folder = Path(module_file).with_name("static")
    if not folder.is_dir():
        raise FileNotFoundError(f"{folder} is missing; add static/* to the package's data")
    files = folder.glob("[!.]*[!~]")
    return tuple(sorted(files, key=lambda f: (f.name != "game.js", f.name != "page.js", f.name)))
