"""The public surface as lines of text, one fact a line. README.md in this folder has the rules.

.venv/bin/python -m tests.surface.facts    # pins the facts that are new
"""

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

from oyunhane.kernel import config, hookspecs, host
from oyunhane.kernel.cli import oyunhane as cli
from oyunhane.kernel.store import protocols
from oyunhane.kernel.testing import clients, clock, people
from tests.support.world import World

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs"
PAGES = ("plugins.md", "kits.md", "writing-a-plugin.md")
KITS = re.findall(r"oyunhane\.plugins\.kits\.\w+", (DOCS / "kits.md").read_text())
MODULES = sorted({"oyunhane.kernel", "oyunhane.kernel.testing", *KITS})
# Types that plugins are handed, and never import.
HANDED = [
    *(kind for kind in vars(host).values() if getattr(kind, "_is_protocol", False)),
    *(clients.Caller, clients.Response, clients.Socket, clock.FakeClock),
    *(people.Person, people.Room, people.Table),
]
# The docs use these words for something else, so they would be taken for promises.
UNPROMISED = re.compile(
    r"\S*(Clock\.turn|Peer\.send takes|Step\.new_id|Update\.previous"
    r"|kernel\.Table\.(events|options)|GameRecord\.options)\b"
)
# A section for each plugin that needs one to load and that adds to the API.
SECTIONS = {
    "mail": {"host": "127.0.0.1", "sender": "games@example.com"},
    "metrics": {},
    "lobby": {},
    "chat": {},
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


def members(name, kind, documented):
    names = {*dir(kind), *(a for base in kind.__mro__ for a in inspect.get_annotations(base))}
    for member in sorted(names & documented):
        value = getattr(kind, member, None)
        if inspect.isroutine(value) and not inspect.isbuiltin(value) and hasattr(value, "__code__"):
            yield from signature(f"{name}.{member}", value)
        else:
            yield f"{name}.{member}"
    if "__call__" in vars(kind):
        yield from signature(f"{name}.__call__", kind.__call__)
    if inspect.isabstract(kind):
        yield f"{name} must be given {', '.join(sorted(kind.__abstractmethods__))}"


def python():
    text = " ".join((DOCS / page).read_text() for page in PAGES)
    quoted = " ".join(re.findall(r"`[^`\n]+`", text))
    documented = set(re.findall(r"\b[a-z]\w*", quoted))
    for module in map(import_module, MODULES):
        for short in getattr(module, "__all__", None) or sorted(vars(module).keys() & documented):
            name, value = (
                f"{module.__name__.removeprefix('oyunhane.')}.{short}",
                vars(module)[short],
            )
            yield name
            if inspect.isclass(value):
                yield from members(name, value, documented)
            # The docs write out the arguments of whatever a plugin may call or construct.
            if callable(value) and (inspect.isfunction(value) or f"{short}(" in quoted):
                yield from signature(name, value)
    for kind in HANDED:
        if kind.__name__ != "Protocol":
            yield from members(f"{kind.__module__.split('.')[2]}:{kind.__name__}", kind, documented)


def hooks():
    modules = [entry.load() for entry in BUNDLED.values()]
    own = [module.hook_specs() for module in modules if hasattr(module, "hook_specs")]
    for specs in (hookspecs.Questions, hookspecs.Listeners, *own):
        for name, spec in inspect.getmembers(specs, inspect.isfunction):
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
        for name, inner in getattr(command, "commands", {}).items():
            yield from of(f"{path} {name}", inner)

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
                name: {
                    line for line in lines if not (PAGES_OWN.match(line) or UNPROMISED.match(line))
                }
                for name, lines in facts.items()
            }


def pinned(name):
    return set((HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    for name, facts in current().items():
        for gone in sorted(pinned(name) - facts):
            print(f"{name}.txt: no longer true: {gone}")
        lines = sorted(pinned(name) | facts)
        (HERE / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
