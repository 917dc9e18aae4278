"""Finding the words in the modules of one owner, without running them.

They are in the exports `words` and `sections`, and in whatever those take in by name.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct
from tree_sitter import Node

from oyunhane.plugins.web.trimming import parsed

_ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|u(\w{4})|x(\w{2})|(\r\n|.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0"}
_ESCAPED |= {"\n": "", "\r\n": ""}

# A module's name, and one of its names. What it exports has "export " in front.
Name = tuple[str, str]


class Written(Struct, frozen=True):
    """A word, and the bytes of `file` that hold it. One of a rules page has no key in the code."""

    file: str
    span: tuple[int, int]
    key: str
    english: str
    turkish: str
    in_section: bool


def find_words(modules: Mapping[str, bytes]) -> list[Written]:
    """`modules` are served side by side, and given by name."""
    reader = _Reader(modules)
    found: list[Written] = []
    for file, source in modules.items():
        if b"words" in source:
            found += reader.words(*reader.value((file, "export words")))
        if b"sections" in source:
            found += reader.sections(*reader.value((file, "export sections")))
    return found


class _Reader:
    def __init__(self, modules: Mapping[str, bytes]) -> None:
        self._modules = modules
        self._seen: set[Name] = set()

    def value(self, name: Name) -> tuple[str, Node | None]:
        """The file and the expression behind a name. Each is given only once."""
        file, own = name
        if name in self._seen or file not in self._modules:
            return file, None
        self._seen.add(name)
        meaning = _names(self._modules[file]).get(own)
        if isinstance(meaning, tuple):
            return self.value((meaning[0] or file, meaning[1]))
        return self._followed(file, meaning)

    def words(self, file: str, node: Node | None) -> Iterator[Written]:
        for part in _parts(node, "object"):
            if part.type == "spread_element":
                yield from self.words(*self._followed(file, _parts(part, part.type)[0]))
        for key, value in _fields(node).items():
            if pair := _pair(value):
                yield Written(file, value.byte_range, key, *pair, in_section=False)

    def sections(self, file: str, node: Node | None) -> Iterator[Written]:
        """A section is known by its English title: `section.the_aim.text`."""
        for part in _parts(node, "array") + _parts(node, "spread_element"):
            yield from self.sections(*self._followed(file, part))
        fields = _fields(node)
        if "title" in fields and (title := _pair(fields["title"])):
            name = "_".join(re.findall(r"\w+", title[0].lower()))
            for field in ("title", "text", "caption"):
                if field in fields and (pair := _pair(fields[field])):
                    span, key = fields[field].byte_range, f"section.{name}.{field}"
                    yield Written(file, span, key, *pair, in_section=True)

    def _followed(self, file: str, node: Node | None) -> tuple[str, Node | None]:
        if inner := _parts(node, "parenthesized_expression"):
            return self._followed(file, inner[0])
        if node and node.type == "identifier":
            return self.value((file, _source(node)))
        return file, node


@lru_cache(256)
def _names(source: bytes) -> dict[str, Node | Name | None]:
    """What each name at the top of a module stands for: an expression, or another name."""
    names: dict[str, Node | Name | None] = {}
    root = parsed(source)
    for statement in root.named_children if root else ():
        exports = statement.type == "export_statement"
        declaration = statement.child_by_field_name("declaration") or statement
        for part in declaration.named_children:
            if part.type == "variable_declarator":
                name = _source(part.child_by_field_name("name"))
                names[name] = part.child_by_field_name("value")
                if exports:
                    names[f"export {name}"] = ("", name)
        origin = _source(statement.child_by_field_name("source"))[1:-1].removeprefix("./")
        for specifier in _specifiers(statement):
            name = _source(specifier.child_by_field_name("name"))
            alias = _source(specifier.child_by_field_name("alias")) or name
            meaning = (origin, f"export {name}" if origin else name)
            names[f"export {alias}" if exports else alias] = meaning
    return names


def _specifiers(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type in ("import_specifier", "export_specifier"):
            yield child
        elif child.type in ("import_clause", "named_imports", "export_clause"):
            yield from _specifiers(child)


def _parts(node: Node | None, kind: str) -> list[Node]:
    """What is in a node, if it is of this kind."""
    children = node.named_children if node and node.type == kind else []
    return [child for child in children if child.type != "comment"]


def _fields(node: Node | None) -> dict[str, Node]:
    fields = {}
    for part in _parts(node, "object"):
        key, value = part.child_by_field_name("key"), part.child_by_field_name("value")
        if key and value and key.type != "computed_property_name":
            fields[_string(key) or _source(key)] = value
    return fields


def _pair(node: Node) -> tuple[str, str] | None:
    match [_string(part) for part in _parts(node, "array") or [node]]:
        case [str(both)]:
            return both, both
        case [str(english), str(turkish)]:
            return english, turkish
    return None


def _string(node: Node) -> str | None:
    """The text of a string, or of a template with nothing put into it."""
    is_computed = any(child.type == "template_substitution" for child in node.named_children)
    if node.type not in ("string", "template_string") or is_computed:
        return None
    try:
        text = _ESCAPE.sub(_unescaped, _source(node)[1:-1])
        return text.encode("utf-16", "surrogatepass").decode("utf-16")  # This joins surrogates.
    except ValueError:
        return None


def _unescaped(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2] or escape[3]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(escape[4], escape[4])


def _source(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
