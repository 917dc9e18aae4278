"""Taking spare spaces and comments, and so the types, out of what is served."""

from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2  # type: ignore[import-untyped]
import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
# None of these can run together with a neighbour into another token.
_TIGHT = '"," ";" ":" "(" ")" "[" "]" "{" "}" "=" "=>" "===" "!==" "&&" "||" "??"'
_SPANS = Query(_JAVASCRIPT, f"[(comment) (string) (template_string) (regex) {_TIGHT}] @span")


def parsed(source: bytes) -> Node | None:
    """The tree of a module, unless it has a mistake or syntax that is too new."""
    root = Parser(_JAVASCRIPT).parse(source).root_node
    return None if root.has_error else root


def trimmed(source: bytes) -> bytes:
    """Lines keep their numbers, and a `/*! notice */` stays. So does all that cannot be parsed."""
    root = parsed(source)
    if root is None:
        return source
    spans = QueryCursor(_SPANS).captures(root).get("span", [])
    parts, code, end, after_tight = [], b"", 0, False
    for span in sorted(spans, key=lambda span: span.start_byte):
        start, stop = span.byte_range
        if start < end:  # It is inside a template.
            continue
        text = source[start:stop]
        code += source[end:start]
        if span.type == "comment" and not text.startswith(b"/*!"):
            # A space is left, since a comment can be all that parts two words.
            code += b"\n" * text.count(b"\n") or b" "
        else:
            is_tight = not span.is_named
            parts += [_unindented(code.rstrip(b" ") if is_tight else code, after_tight), text]
            code, after_tight = b"", is_tight
        end = stop
    return b"".join([*parts, _unindented(code + source[end:], after_tight)])


def _unindented(code: bytes, after_tight: bool) -> bytes:
    first, *rest = (code.lstrip(b" ") if after_tight else code).split(b"\n")
    return b"\n".join([first, *(line.lstrip(b" ") for line in rest)])


def trimmed_styles(source: bytes) -> bytes:
    """A `/*! notice */` stays, and so does any space that could be a descendant combinator."""
    rules, _ = tinycss2.parse_stylesheet_bytes(source)
    if any(rule.type == "error" for rule in rules):
        return source
    return "".join(_tight(tinycss2.parse_component_value_list(tinycss2.serialize(rules)))).encode()


def _tight(tokens: Iterable[Any]) -> Iterator[str]:
    last, space = "{", False
    for token in tokens:
        if token.type == "comment" and not token.value.startswith("!"):
            continue
        if token.type == "whitespace":
            space = True
            continue
        is_block = token.type == "{} block"
        text = "{" + "".join(_tight(token.content)) + "}" if is_block else token.serialize()
        parts = is_block or text in (",", ";") or last in ("{", ",", ";", ":")
        yield " " + text if space and not parts else text
        last, space = "{" if is_block else text, False
