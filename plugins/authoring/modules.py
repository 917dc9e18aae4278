"""What a JavaScript module asks of others and offers them, read without running it."""

from collections.abc import Iterator

import tree_sitter_javascript
from msgspec import Struct
from tree_sitter import Language, Node, Parser

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_PATTERNS = ("identifier", "shorthand_property_identifier_pattern")


class Import(Struct, frozen=True):
    line: int
    source: str
    names: tuple[str, ...] = ()


class Module:
    def __init__(self, source: bytes) -> None:
        self._root = Parser(_JAVASCRIPT).parse(source).root_node

    def error_line(self) -> int | None:
        """The line of its first syntax error."""
        broken = (node for node in _within(self._root) if node.is_error or node.is_missing)
        return next(map(_line, broken), None)

    def imports(self) -> Iterator[Import]:
        """Static and lazy ones, except those whose address is computed."""
        for node in _within(self._root):
            if source := node.child_by_field_name("source"):
                yield Import(_line(node), _text(source), tuple(_imported_names(node)))
            elif node.type == "import" and node.parent:
                arguments = node.parent.child_by_field_name("arguments")
                first = arguments.named_child(0) if arguments and arguments.named_children else None
                if first and first.type == "string":
                    yield Import(_line(node), _text(first))

    def exports(self) -> set[str] | None:
        """None if an `export *` leaves that open."""
        names = set()
        for statement in (node for node in self._root.children if node.type == "export_statement"):
            parts = {node.type: node for node in statement.children}
            if "*" in parts:
                return None
            if "default" in parts:
                names.add("default")
            elif declared := statement.child_by_field_name("declaration"):
                for each in (declared, *declared.named_children):
                    if name := each.child_by_field_name("name"):
                        names |= {_text(node) for node in _within(name) if node.type in _PATTERNS}
            elif clause := parts.get("export_clause"):
                listed = (each for each in clause.children if each.type == "export_specifier")
                names |= {_text(each.children[-1]) for each in listed}
            elif namespace := parts.get("namespace_export"):
                names.add(_text(namespace.children[-1]))
        return names


def _imported_names(statement: Node) -> Iterator[str]:
    for node in _within(statement):
        if node.type in ("import_specifier", "export_specifier"):
            yield _text(node.children[0])
        elif node.type == "identifier" and node.parent and node.parent.type == "import_clause":
            yield "default"


def _within(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order of the source."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace").strip("\"'")


def _line(node: Node) -> int:
    return node.start_point[0] + 1
