"""docs/reference.md, written from the signatures and docstrings of the code."""

import ast
import inspect
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from oyunhane import kernel
from oyunhane.kernel import guilds, hookspecs, host, testing
from oyunhane.kernel.tables.records import RecordedPlayer
from oyunhane.kernel.wire.declarations import Listener
from tests.surface.promised import BUILT, OF_GUILDS, ONLY, is_internal

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
INTRODUCTION = """\
# Plugin reference

<!-- bin/reference writes this page from the code. To change it, change a docstring. -->

Every hook, the host, the game contract, and the types that a plugin is handed or builds.
[The manual](plugins.md) says how they fit together. What these two pages show keeps working in
later releases, and any other attribute may change. Times are milliseconds since 1970.
"""


@dataclass
class Entry:
    """A class or a function, under the name by which it is pinned."""

    name: str
    heading: str
    value: object


@cache
def definition(value):
    return ast.parse(inspect.getsource(value)).body[0]


def members(kind):
    """The shown members that a class itself defines: by name, each with its node and its text."""
    found, body = {}, definition(kind).body
    for node, after in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.FunctionDef):
            found[node.name] = node, ast.get_docstring(node)
        elif isinstance(node, ast.AnnAssign):
            found[node.target.id] = node, isinstance(after, ast.Expr) and after.value.value
    if kind.__name__ in ONLY:
        return {name: found.get(name, (None, None)) for name in ONLY[kind.__name__].split()}
    return {
        name: each
        for name, each in found.items()
        if (name[0] != "_" or name == "__call__" or (name == "__init__" and is_built(kind)))
        and not is_internal(f"{kind.__name__}.{name}")
    }


def is_built(kind):
    """Whether plugins make one themselves, so that the order of its fields matters."""
    return kind.__name__ in BUILT.split()


def written(name, node, owner=""):
    """A signature or a field, as the source has it."""
    if node is None:
        return name
    if isinstance(node, ast.AnnAssign):
        is_plain = node.value and not isinstance(node.value, ast.Call) and owner not in ONLY
        return f"{name}: {ast.unparse(node.annotation)}" + (
            f" = {ast.unparse(node.value)}" if is_plain else ""
        )
    returns = ast.unparse(node.returns)
    if "property" in map(ast.unparse, node.decorator_list):
        return f"{name}: {returns}"
    parameters = re.sub(r"^(self|cls)(, )?", "", ast.unparse(node.args))
    parameters = re.sub(r"(?<=\S)=(?=\S)", " = ", parameters)
    return f"{owner if name == '__init__' else name.removeprefix('__call__')}({parameters})" + (
        "" if returns == "None" else f" -> {returns}"
    )


def item(signature, text):
    return f"- `{signature}`" + (f"<br>\n  {' '.join(text.split())}" if text else "")


def section(entry):
    node, kind = definition(entry.value), entry.value
    bases = [f"`{base.__name__}`" for base in kind.__bases__ if base in shown_classes()]
    parts = [
        f"### {entry.heading}",
        ast.get_docstring(node),
        bases and f"It has all of {' and '.join(bases)}.",
        "\n".join(
            item(entry.heading * (name == "__call__") + written(name, member, kind.__name__), text)
            for name, (member, text) in members(kind).items()
        ),
    ]
    return "\n\n".join(filter(None, parts))


def services():
    """The host, and each protocol that one of its shown fields has as its type."""
    yield Entry("kernel.Host", "Host", host.Host)
    for name, (node, _) in members(host.Host).items():
        kind = vars(host).get(ast.unparse(node.annotation))
        if getattr(kind, "_is_protocol", False):
            yield Entry(f"{kind.__module__.split('.')[2]}:{kind.__name__}", f"host.{name}", kind)


def exported():
    return {name: vars(kernel)[name] for name in kernel.__all__ if not is_internal(name)}


def is_of_games(entry):
    return entry.value.__module__.startswith(("oyunhane.kernel.contract", testing.__name__))


def types():
    served = {entry.value for entry in services()}
    entries = [
        *(Entry(f"kernel.{name}", name, value) for name, value in exported().items()),
        *(Entry(f"kernel.guilds.{name}", name, vars(guilds)[name]) for name in OF_GUILDS),
        Entry("tables:RecordedPlayer", "RecordedPlayer", RecordedPlayer),
        Entry("kernel.testing.Sandbox", "Sandbox", testing.Sandbox),
        Entry("wire:Listener", "Listener", Listener),
    ]
    classes = [each for each in entries if inspect.isclass(each.value) and each.value not in served]
    return sorted(classes, key=lambda entry: entry.heading)


def shown_classes():
    return {entry.value for entry in (*services(), *types())}


def functions():
    return {name: value for name, value in exported().items() if inspect.isfunction(value)}


def of_guilds():
    return [name for name in guilds.__all__ if name.isupper() or name in OF_GUILDS]


def hooks():
    return [Entry("", kind.__name__, kind) for kind in (hookspecs.Questions, hookspecs.Listeners)]


def page():
    listed = [
        item(written(name, definition(function)), inspect.getdoc(function))
        for name, function in functions().items()
    ]
    others = [
        name
        for name, value in exported().items()
        if not (inspect.isclass(value) or inspect.isfunction(value))
    ]
    named = [
        f"`oyunhane.{module}` has {', '.join(f'`{name}`' for name in names)}."
        for module, names in (("kernel", others), ("kernel.guilds", of_guilds()))
    ]
    parts = [
        INTRODUCTION.strip(),
        *("## Hooks", *map(section, hooks())),
        *("## The host", *map(section, services())),
        *("## The game contract", *(section(each) for each in types() if is_of_games(each))),
        *("## Types", *(section(each) for each in types() if not is_of_games(each))),
        *("## Functions", "\n".join(listed)),
        *("## Other names", *named),
    ]
    return "\n\n".join(parts) + "\n"
