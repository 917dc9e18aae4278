"""The config file, checked with errors that name the key."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from oyunhane.kernel.decoding import locate, matching
from oyunhane.kernel.errors import StartError

S = TypeVar("S", bound=Struct)

Count = Annotated[int, Meta(ge=0, le=99)]
Origin = Annotated[str, matching(r"https?://[^/\s]+/?", "an origin such as https://example.com")]
Folder = Annotated[str, matching(r"[^\x00]+", "the path of a folder")]
Admission = bool | Literal["invite", "approval"]

MIN_SECRET_LENGTH = 16


def check_secret(key: str, value: str) -> None:
    """Raise ValueError for a secret that could be guessed. An empty one is not set."""
    remedy = "`openssl rand -hex 24` makes a good one"
    if re.search("change.?me", value, re.IGNORECASE):
        raise ValueError(f"{key} is still an example's own; {remedy}")
    if value and len(value.strip()) < MIN_SECRET_LENGTH:
        raise ValueError(f"{key} needs at least {MIN_SECRET_LENGTH} characters; {remedy}")


def _check_networks(key: str, networks: Collection[str]) -> None:
    for network in networks:
        try:
            ip_network(network)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None


class Server(Struct, frozen=True):
    bind: str = "127.0.0.1:8000"
    data_dir: Folder = "data"
    admin_key: str = ""
    workers: Annotated[int, Meta(ge=1, le=256)] = 1
    public_url: Origin | None = None
    allowed_origins: tuple[Origin, ...] = ()
    trusted_proxies: tuple[str, ...] | None = None
    registration: Admission = True
    guest_days: Annotated[float, Meta(gt=0, le=36_500)] | None = None
    synchronous: Literal["normal", "full"] = "full"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    def __post_init__(self) -> None:
        host, _, port = self.bind.rpartition(":")
        if not (host and port.isdecimal() and int(port) < 65536):
            raise ValueError(f'bind must be like "127.0.0.1:8000", not {self.bind!r}')
        _check_networks("trusted_proxies", self.trusted_proxies or ())
        check_secret("admin_key", self.admin_key)

    @property
    def address(self) -> tuple[str, int]:
        host, _, port = self.bind.rpartition(":")
        return host.strip("[]"), int(port)

    @property
    def url(self) -> str:
        return (self.public_url or f"http://{self.bind}").rstrip("/")


class Features(Struct, frozen=True):
    rooms: bool = False
    games: bool = False
    ranked: bool = False


class Limits(Struct, frozen=True):
    scale: Annotated[float, Meta(gt=0, le=1e9)] = 1
    sockets: Annotated[int, Meta(ge=1, le=1_000_000)] = 20_000
    shared_addresses: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_networks("shared_addresses", self.shared_addresses)


class Tables(Struct, frozen=True):
    bot_delay_ms: Annotated[int, Meta(ge=0, le=10_000)] = 400
    history_days: Annotated[float, Meta(ge=0, le=36_500)] | None = None


class Backups(Struct, frozen=True):
    """With no `folder`, they are in the data folder. `keep` counts the daily ones."""

    folder: Folder | None = None
    keep: Annotated[int, Meta(ge=0, le=10_000)] = 7


class Bots(Struct, frozen=True):
    """`engines` has the command of a program for each kind of game that should offer `master`."""

    processes: Annotated[int, Meta(ge=0, le=256)] = 1
    engines: dict[str, str] = {}


class Theme(Struct, frozen=True):
    """A room: how many tables it has, the watch seats at each, and its lounge seats by area."""

    slots: Count
    watch_seats: Count = 0
    lounge: dict[Annotated[str, matching("[A-Z]", "areas named by one capital letter")], Count] = {}


class _File(Struct, frozen=True):
    server: Server = Server()
    features: Features = Features()
    limits: Limits = Limits()
    tables: Tables = Tables()
    backups: Backups = Backups()
    bots: Bots = Bots()
    themes: dict[Annotated[str, matching("[a-z0-9-]{1,32}", "names of a-z, 0-9 and -")], Any] = {}
    plugins: dict[str, Any] = {}


class Config:
    """The kernel's sections, typed. A plugin's section is checked when that plugin loads."""

    def __init__(self, path: Path, data: Mapping[str, Any], environ: Mapping[str, str]) -> None:
        self.path = path
        self._environ = environ
        file = self._section(data, _File, "")
        self.server = self._section(data.get("server", {}), Server, "server", "OYUNHANE_")
        self.features, self.limits, self.tables = file.features, file.limits, file.tables
        self.backups, self.bots = file.backups, file.bots
        self.themes = {
            name: self._section(theme, Theme, f"themes.{name}")
            for name, theme in file.themes.items()
        }
        self.sections = dict(file.plugins)
        enabled = self.sections.pop("enabled", None)
        self.enabled: list[str] | None = self._convert(enabled, list[str] | None, "plugins.enabled")
        disabled = self.sections.pop("disabled", [])
        self.disabled: list[str] = self._convert(disabled, list[str], "plugins.disabled")
        self.data_dir = path.absolute().parent / self.server.data_dir
        self.backup_dir = path.absolute().parent / (
            self.backups.folder or self.data_dir / "backups"
        )

    @classmethod
    def read(cls, path: Path, environ: Mapping[str, str]) -> "Config":
        try:
            text = path.read_text(encoding="utf-8-sig")
            return cls(path, tomllib.loads(text), environ)
        except FileNotFoundError:
            raise StartError(f"{path}: no such file; `oyunhane init` writes one") from None
        except OSError as error:
            raise StartError(f"{path}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise StartError(f"{path}: not UTF-8 text; save it as UTF-8") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise StartError(f"{path}: not valid TOML: {error}{_look_alike(text, error)}") from None
        except ValueError as error:
            raise StartError(f"{path}: not valid TOML: {error}") from None

    def plugin_settings(self, name: str, kind: type[S]) -> S:
        prefix = f"OYUNHANE_{name.upper()}_"
        return self._section(self.sections.get(name, {}), kind, f"plugins.{name}", prefix)

    def unknown(self, what: str, key: str, valid: Collection[str]) -> StartError:
        """The error for a name that is not one of `valid`."""
        nearest = get_close_matches(key.rpartition(".")[2], valid, n=1, cutoff=0)
        hint = f"the nearest valid name is {nearest[0]!r}" if nearest else "none is valid here"
        return StartError(f"{self.path}: unknown {what} {key!r}; {hint}")

    def _section(self, data: Any, kind: type[S], at: str, prefix: str = "") -> S:
        info = inspect.type_info(kind)
        assert isinstance(info, inspect.StructType)
        self._check_keys(data, info, at)
        for field in info.fields if prefix and isinstance(data, dict) else ():
            types = field.type.types if isinstance(field.type, inspect.UnionType) else [field.type]
            value = self._environ.get(prefix + field.name.upper())
            if value is not None and any(isinstance(each, inspect.StrType) for each in types):
                data = {**data, field.encode_name: value}
        section: S = self._convert(data, kind, at)
        return section

    def _check_keys(self, data: Any, info: inspect.Type, at: str) -> None:
        if isinstance(info, inspect.StructType) and isinstance(data, dict):
            fields = {field.encode_name: field.type for field in info.fields}
            for key, value in data.items():
                path = f"{at}.{key}" if at else key
                if key not in fields:
                    raise self.unknown("key", path, fields)
                self._check_keys(value, fields[key], path)

    def _convert(self, data: Any, kind: Any, at: str) -> Any:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            key, message = locate(error, at)
            raise StartError(f"{self.path}: {key}: {message}") from None


def _look_alike(text: str, error: Exception) -> str:
    """Names the character at fault if it is not ASCII, since an editor shows it as one that is."""
    place = re.search(r"line (\d+), column (\d+)", str(error))
    char = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if char.isascii():
        return ""
    return f"; that is U+{ord(char):04X} {unicodedata.name(char, '')}, so retype it in plain ASCII"
