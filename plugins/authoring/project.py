"""The folder that a plugin is built from, and what a wheel of it would hold."""

import configparser
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from zipfile import ZipFile

from oyunhane.kernel import StartError

GROUP = "oyunhane"
# The second way fetches the build backend, as installing the project did.
WAYS_TO_BUILD = (("--no-build-isolation", "--no-index"), ())
BUILD_SECONDS = 120


class NoWheel(Exception):
    """The project could not be built here. The message is pip's."""


def entry_points_in(folder: Path) -> dict[str, str]:
    """The modules of the plugins that a folder's `setup.cfg` or `pyproject.toml` names."""
    try:
        setup = configparser.ConfigParser(interpolation=None)
        setup.read(folder / "setup.cfg", "utf-8")
        lines = setup.get("options.entry_points", GROUP, fallback="").splitlines()
        found = {
            name.strip(): module.strip()
            for name, _, module in (line.partition("=") for line in lines if line.strip())
        }
        if (project := folder / "pyproject.toml").exists():
            declared = tomllib.loads(project.read_text("utf-8")).get("project", {})
            found |= declared.get("entry-points", {}).get(GROUP, {})
    except (OSError, ValueError, configparser.Error) as error:
        raise StartError(f"cannot read the entry points in {folder}: {error}") from None
    return found


def may_hold_source(folder: Path) -> bool:
    is_environment = (folder / "pyvenv.cfg").exists() or folder.name == "site-packages"
    is_made = folder.name in ("__pycache__", "build", "node_modules")
    return not (is_environment or is_made or folder.name[0] == "." or folder.suffix == ".egg-info")


def left_out_of_wheel(kind: str, plugin: ModuleType, files: Iterable[Path]) -> list[Path]:
    """Those of the project's own files that its wheel would lack, from the project's folder.

    A plugin that was installed from a wheel has no project here, and its files speak for it.
    """
    module_file = Path(plugin.__file__ or "").resolve()
    project = next((each for each in module_file.parents if kind in entry_points_in(each)), None)
    if project is None or not _is_source(module_file, project):
        return []
    own = [file for file in map(Path.resolve, files) if _is_source(file, project)]
    # A wheel is unpacked into the folder from which the plugin is imported.
    root = module_file.parents[plugin.__name__.count(".") + hasattr(plugin, "__path__")]
    packed = {root / name for name in _names_in_wheel(project)} if own else set()
    return [file.relative_to(project) for file in own if file not in packed]


def _is_source(file: Path, project: Path) -> bool:
    between = [folder for folder in file.parents if project in folder.parents]
    return file.is_relative_to(project) and all(map(may_hold_source, between))


def _names_in_wheel(project: Path) -> list[str]:
    """A copy is built, since what an earlier build left behind can hide a missing file."""

    def ignored(folder: str, names: list[str]) -> list[str]:
        inner = (Path(folder, name) for name in names if name != ".git")  # It can list the files.
        return [path.name for path in inner if path.is_dir() and not may_hold_source(path)]

    with TemporaryDirectory() as wheels:
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check"]
        try:
            copy = shutil.copytree(project, Path(wheels, "copy"), symlinks=True, ignore=ignored)
            for way in WAYS_TO_BUILD:
                command = [*pip, "--no-deps", *way, "--wheel-dir", wheels, str(copy)]
                built = subprocess.run(
                    command, capture_output=True, text=True, timeout=BUILD_SECONDS
                )
                for wheel in Path(wheels).glob("*.whl"):
                    with ZipFile(wheel) as archive:
                        return archive.namelist()
        except (OSError, subprocess.TimeoutExpired) as error:
            raise NoWheel(str(error)) from None
        raise NoWheel(built.stderr.strip())
