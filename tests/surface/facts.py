"""The public surface as lines of text, one fact a line. README.md in this folder has the rules."""

import inspect
import json
import re
from contextlib import nullcontext
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec
import peewee

from oyunhane import kernel
from oyunhane.kernel import config
from oyunhane.kernel.cli import oyunhane as cli
from oyunhane.kernel.store import protocols
from oyunhane.kernel.testing import clients, clock, people
from tests.support.world import World
from tests.surface import reference
from tests.surface.promised import is_internal

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs"
PAGES = ("plugins.md", "kits.md", "writing-a-plugin.md")
KITS = re.findall(r"oyunhane\.plugins\.kits\.\w+", (DOCS / "kits.md").read_text())
MODULES = sorted({"oyunhane.kernel", "oyunhane.kernel.testing", *KITS})
# What a test is handed, and never imports.
HANDED = [
    *(clients.Caller, clients.Response, clients.Socket, clock.FakeClock),
    *(people.Person, people.Room, people.Table),
]
# A section for each plugin that needs one to load and that adds to the API.
SECTIONS = {
    "mail": {"host": "127.0.0.1", "sender": "games@example.com"},
    "metrics": {},
    "lobby": {},
    "tournaments": {},
    "chat": {},
    "friends": {},
    "members": {},
    "oidc": {},
    "notifications": {},
    "audio": {},
}
# The page's own routes change along with it.
PAGES_OWN = re.compile(r"GET /web/|WebSite")
BUNDLED = {e.name: e for e in entry_points(group="oyunhane") if e.dist.name == "oyunhane"}


# Its annotations name peewee's types, which the public API may not import.
vars(protocols).update(Database=peewee.Database, Model=peewee.Model)


def signature(name, function):
    """The required parameters are one fact, so that a new one is a break."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p for p in parameters if p.default is p.empty]
    yield f"{name}({', '.join(p.name + '=' * (p.kind is p.KEYWORD_ONLY) for p in required)})"
    for index, each in enumerate(parameters):
        if each not in required:
            where = "by keyword" if each.kind is each.KEYWORD_ONLY else f"at {index}"
            default = re.sub(r"<.*>", "...", repr(each.default))
            yield f"{name} takes {each.name}={default} {where}"


def members(name, kind, shown):
    names = {*dir(kind), *(a for base in kind.__mro__ for a in inspect.get_annotations(base))}
    for member in sorted(shown - {"__init__"}):
        value = getattr(kind, member, None)
        if inspect.isroutine(value) and not inspect.isbuiltin(value) and hasattr(value, "__code__"):
            yield from signature(f"{name}.{member}", value)
        elif member in names or issubclass(kind, Exception):
            yield f"{name}.{member}"
    if inspect.isabstract(kind) and kind not in HANDED:
        yield f"{name} must be given {', '.join(sorted(kind.__abstractmethods__))}"


def quoted(text):
    return " ".join(re.findall(r"`[^`\n]+`", text))


def words(text):
    return set(re.findall(r"\b[A-Za-z]\w*", quoted(text)))


def in_the_reference():
    for entry in (*reference.services(), *reference.types()):
        kind, shown = entry.value, set(reference.members(entry.value))
        yield from members(entry.name, kind, shown)
        if reference.is_built(kind):
            yield from signature(entry.name, kind)
    for name, function in reference.functions().items():
        yield from signature(f"kernel.{name}", function)
    yield from (f"kernel.guilds.{name}" for name in reference.of_guilds())
    yield from (f"kernel.{name}" for name in reference.exported())


def in_the_manuals():
    text = "".join((DOCS / page).read_text() for page in PAGES)
    sections = re.split(r"^##+ ", text, flags=re.MULTILINE)

    def named_beside(kind, mention):
        near = words(" ".join(each for each in sections if re.search(mention, each)))
        return {name for name in near if name[0].islower() and not issubclass(kind, Exception)}

    for module in map(import_module, MODULES):
        for short in words(text) & {*getattr(module, "__all__", vars(module))}:
            name = f"{module.__name__.removeprefix('oyunhane.')}.{short}"
            value = vars(module)[short]
            if module is kernel and (is_internal(short) or short in reference.exported()):
                continue
            yield name
            if inspect.isclass(value):
                yield from members(name, value, named_beside(value, rf"`[^`\n]*\b{short}\b"))
            # The docs write out the arguments of whatever a plugin may call or construct.
            if callable(value) and (inspect.isfunction(value) or f"{short}(" in quoted(text)):
                yield from signature(name, value)
    [testing] = [each for each in sections if each.startswith("Test it")]
    for kind in HANDED:
        yield from members(f"testing:{kind.__name__}", kind, words(testing))


def python():
    return [*in_the_reference(), *in_the_manuals()]


def hooks():
    shown = {
        name: getattr(entry.value, name)
        for entry in reference.hooks()
        for name in reference.members(entry.value)
    }
    documented = words("".join(page.read_text() for page in DOCS.rglob("*.md")))
    for module in (entry.load() for entry in BUNDLED.values()):
        if hasattr(module, "hook_specs"):
            own = inspect.getmembers(module.hook_specs(), inspect.isfunction)
            shown |= {name: spec for name, spec in own if name in documented}
    for name, spec in shown.items():
        yield name
        yield from (f"{name} gives {p}" for p in list(inspect.signature(spec).parameters)[1:])


def config_keys():
    sections = {
        f.name: f.type
        for f in msgspec.structs.fields(config._File)
        if f.default_factory is msgspec.NODEFAULT
    }
    sections["themes.NAME"] = config.Theme
    for name, entry in BUNDLED.items():
        module = entry.load()
        yield f"plugins.{name}"
        if hasattr(module, "settings_type"):
            sections[f"plugins.{name}"] = module.settings_type()
        elif callable(getattr(module, "games", None)):
            sections[f"plugins.{name}"] = module.games()[0].settings_type
    for section, kind in sections.items():
        fields = msgspec.structs.fields(kind)
        yield f"{section} needs {[field.name for field in fields if field.required]}"
        for field in fields:
            default = "" if field.default is msgspec.NODEFAULT else f" = {field.default!r}"
            yield f"{section}.{field.name}{default}"


def commands(plugins):
    def of(path, command):
        yield f"{path} needs {[each.name for each in command.params if each.required]}"
        for option in (each for each in command.params if isinstance(each, click.Option)):
            yield from (f"{path} {flag}" for flag in option.opts)
        context = click.Context(command)
        for name in command.list_commands(context) if isinstance(command, click.Group) else ():
            yield from of(f"{path} {name}", command.get_command(context, name))

    yield from of("oyunhane", cli)
    for name, entry in BUNDLED.items():
        if hook := getattr(entry.load(), "commands", None):
            offered = {"host": nullcontext(), "settings": plugins.settings.get(name)}
            for command in hook(*map(offered.get, inspect.signature(hook).parameters)):
                yield from of(f"oyunhane {command.name}", command)


def shape(name, schema):
    """Each alternative and each property is a fact of its own. Prose is left out."""
    for key, value in schema.items():
        if key in ("title", "description", "discriminator"):
            continue
        if key == "properties":
            for field, inner in value.items():
                yield f"{name}.{field}"
                yield from shape(f"{name}.{field}", inner)
        elif key in ("anyOf", "oneOf"):
            yield from (fact for inner in value for fact in shape(name, inner))
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            yield from shape(f"{name}[]", value)
        elif key == "const":
            yield f"{name} enum {json.dumps(value)}"
        elif key == "x-default":
            yield f"{name} default {json.dumps(value)}"
        elif key in ("enum", "required"):
            yield from (f"{name} {key} {json.dumps(each)}" for each in value)
        else:
            yield f"{name} {key} {json.dumps(value).replace('#/components/schemas/', '')}"


def schemas(document):
    for name, schema in document["components"]["schemas"].items():
        yield from shape(name, schema)


def http(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            name = f"{method.upper()} {path}"
            yield f"{name} is {operation['tags'][0]}.{operation['operationId']}"
            for credential in [key for each in operation["security"] for key in each] or ["none"]:
                yield f"{name} credential {credential}"
            for each in operation["parameters"]:
                yield from shape(f"{name} {each['in']} {each['name']}", each["schema"])
            parts = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for part, described in parts.items():
                if part < "400" or part == "body":
                    yield from [f"{name} {part}"] if described else []
                    for content in described.get("content", {}).values():
                        yield from shape(f"{name} {part}", content.get("schema", {}))
    yield from schemas(document)


def sockets(document):
    for channel in document["channels"].values():
        for name, message in channel["messages"].items():
            yield from shape(f"{channel['address']} {name}", message["payload"])
    yield from schemas(document)


def current():
    """The facts of today's code, by the name of the file that pins them."""
    with TemporaryDirectory() as folder:
        by_section = entry_points(group="oyunhane.by_section").names
        enabled = [name for name in sorted(BUNDLED) if name not in by_section]
        server = {"public_url": "http://127.0.0.1:8000"}
        plugins = {"enabled": enabled, **SECTIONS}
        with World(Path(folder), {"server": server, "plugins": plugins}) as world:
            facts = {
                "python": python(),
                "hooks": hooks(),
                "config": config_keys(),
                "commands": commands(world.plugins),
                "http": http(world.stranger.get("/openapi.json").ok()),
                "sockets": sockets(world.stranger.get("/asyncapi.json").ok()),
            }
            return {
                name: {line for line in lines if not PAGES_OWN.match(line)}
                for name, lines in facts.items()
            }


def pinned(name):
    return set((HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines())
