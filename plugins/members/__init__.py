"""Brings a club's members in, and keeps them from losing their accounts."""

from contextlib import AbstractContextManager
from pathlib import Path

from click import Command

from oyunhane.kernel import Host, Schema, hookimpl
from oyunhane.plugins.kits.notices import words_of
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.members.approval.models import JoinRequestRow
from oyunhane.plugins.members.approval.news import ASKED
from oyunhane.plugins.members.hookspecs import MemberHooks
from oyunhane.plugins.members.lists.cli import members_command
from oyunhane.plugins.members.models import ImportedRow, LinkRow
from oyunhane.plugins.members.passkeys.models import PasskeyRow
from oyunhane.plugins.members.service import Members
from oyunhane.plugins.members.settings import Settings
from oyunhane.plugins.members.terms.models import AgreementRow, DocumentRow

MODELS = (ImportedRow, LinkRow, JoinRequestRow, PasskeyRow, DocumentRow, AgreementRow)


@hookimpl
def hook_specs() -> type[MemberHooks]:
    return MemberHooks


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def schema() -> Schema:
    return Schema(models=MODELS)


@hookimpl
def commands(host: AbstractContextManager[Host]) -> list[Command]:
    return [members_command(host)]


@hookimpl
def setup(host: Host, settings: Settings) -> Members:
    return Members(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> tuple[Path, ...]:
    return static_files(__file__)


@hookimpl(optionalhook=True)
def own_words() -> list[Word]:
    return words_of([ASKED])
