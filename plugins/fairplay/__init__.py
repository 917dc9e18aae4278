"""Rolls beside what chance expects, and signs about a reported account for staff to judge."""

from pathlib import Path

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.fairplay.hookspecs import FairPlayHooks
from oyunhane.plugins.fairplay.models import SCHEMA
from oyunhane.plugins.fairplay.service import FairPlay
from oyunhane.plugins.kits.static_files import static_files


@hookimpl
def hook_specs() -> type[FairPlayHooks]:
    return FairPlayHooks


@hookimpl
def schema() -> Schema:
    return SCHEMA


@hookimpl
def setup(host: Host) -> FairPlay:
    return FairPlay(host)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)
