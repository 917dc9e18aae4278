"""Decoding untrusted JSON into typed values, with an error that names the bad field."""

import re
from itertools import accumulate
from typing import Annotated, Any, TypeVar

import msgspec

from oyunhane.kernel.errors import invalid

T = TypeVar("T")

MAX_DEPTH = 32
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(rb"[][{}]")
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_MISSING = re.compile(r"Object missing required field `(.+)`")
# msgspec's message for each pattern, and ours. This is filled as types are declared.
_IN_WORDS: dict[str, str] = {}


def matching(pattern: str, expected: str = "") -> msgspec.Meta:
    """Constrain a whole string, as in `Annotated[str, matching("[a-h][1-8]", "a square")]`.

    A refusal says what was `expected`, or else quotes the pattern.
    """
    # A bare `$` also matches before a final newline, and JSON Schema has no `\Z`.
    whole = rf"^(?:{pattern})$(?!\n)"
    if expected:
        _IN_WORDS[f"Expected `str` matching regex {whole!r}"] = f"Expected {expected}"
    return msgspec.Meta(pattern=whole)


Snowflake = Annotated[str, matching("0|[1-9][0-9]{0,19}", "an ID of up to 20 digits")]


def decode(data: bytes, decoder: "msgspec.json.Decoder[T]") -> T:
    """Raises `INVALID_FORM_BODY` for anything but well-formed, shallow JSON of the right type."""
    # Counting is far cheaper than measuring, and settles nearly every request.
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH and _depth(data) > MAX_DEPTH:
        raise invalid("", f"JSON is nested deeper than {MAX_DEPTH} levels")
    try:
        value = decoder.decode(data)
    except msgspec.ValidationError as error:
        raise invalid(*locate(error)) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise invalid("", f"Not valid JSON in UTF-8: {error}") from None
    if b"\\u0000" in data and _NUL.search(data):
        raise invalid("", "Text may not contain NUL")
    return value


def convert(data: Any, kind: Any, at: str = "", *, strict: bool = True) -> Any:
    """Check JSON data, found at the path `at`, against a type. Not strict, "1" passes for 1."""
    try:
        return msgspec.convert(data, kind, strict=strict)
    except msgspec.ValidationError as error:
        raise invalid(*locate(error, at)) from None


def given(changes: msgspec.Struct) -> dict[str, Any]:
    """The fields of a PATCH body that were sent."""
    fields = msgspec.structs.asdict(changes)
    return {name: value for name, value in fields.items() if value is not msgspec.UNSET}


def locate(error: msgspec.ValidationError, at: str = "") -> tuple[str, str]:
    """The dotted path and the message. msgspec gives both in one string."""
    message, found, place = str(error).rpartition(" - at `$")
    if not found:
        message, place = place, ""
    parts = [at, *re.findall(r"\w+", place)]
    if missing := _MISSING.fullmatch(message):
        parts.append(missing[1])
    return ".".join(filter(None, parts)), _IN_WORDS.get(message, message)[:200]


def _depth(data: bytes) -> int:
    brackets = _BRACKET.findall(_STRING.sub(b"", data))
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
