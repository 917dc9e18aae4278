"""Staff and their tools: accounts, sanctions, reports, rooms and the audit log."""

from contextlib import AbstractContextManager
from pathlib import Path

from click import Command

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.admin.cli import admin_command
from oyunhane.plugins.admin.hookspecs import AdminHooks
from oyunhane.plugins.admin.models import SCHEMA
from oyunhane.plugins.admin.service import Admin
from oyunhane.plugins.kits.static_files import static_files


@hookimpl
def hook_specs() -> type[AdminHooks]:
    return AdminHooks


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def commands(host: AbstractContextManager[Host]) -> list[Command]:
    return [admin_command(host)]


@hookimpl
def setup(host: Host) -> Admin:
    return Admin(host)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
