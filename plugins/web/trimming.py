"""Taking the indentation and comments, and so the types, out of a module before it is served."""

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_SPANS = Query(_JAVASCRIPT, "[(comment) (string) (template_string)] @span")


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
    parts, code, end = [], b"", 0
    for start, stop in sorted(span.byte_range for span in spans):
        if start < end:  # It is inside a template.
            continue
        text = source[start:stop]
        code += source[end:start]
        if text.startswith((b"//", b"/*")) and not text.startswith(b"/*!"):
            # A space is left, since a comment can be all that parts two words.
            code += b"\n" * text.count(b"\n") or b" "
        else:
            parts += [_unindented(code), text]
            code = b""
        end = stop
    return b"".join([*parts, _unindented(code + source[end:])])


def _unindented(code: bytes) -> bytes:
    first, *rest = code.split(b"\n")
    return b"\n".join([first, *(line.lstrip(b" ") for line in rest)])
