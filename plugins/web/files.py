"""The page's files, read and compressed once."""

import gzip
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from oyunhane.kernel import Content, StartError

# Not the mimetypes module, whose answers depend on the machine. Browsers refuse a mistyped module.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)
_COMMENT_OR_INDENT = re.compile(rb"^ *(?://[^\n]*|/\*.*?\*/)|^ +", re.MULTILINE | re.DOTALL)


class File:
    def __init__(self, suffix: str, data: bytes, headers: Mapping[str, str] = HEADERS) -> None:
        media_type = MEDIA_TYPES[suffix]
        # With no time in it, every node makes the same bytes and so the same ETag.
        packed = gzip.compress(data, mtime=0)
        self._plain = Content(media_type, data, headers)
        self._packed = Content(media_type, packed, {**headers, "Content-Encoding": "gzip"})

    def content(self, accept_encoding: str | None) -> Content:
        return self._packed if _ACCEPTS_GZIP.search(accept_encoding or "") else self._plain


def trimmed(source: bytes) -> bytes:
    """Without indentation, or comments that begin a line. Lines keep their numbers.

    This is safe only for the page's own files, in which no string spans lines.
    """
    return _COMMENT_OR_INDENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


def read_folder(owner: str, paths: Iterable[Path], *, trim: bool = False) -> dict[str, File]:
    """Files to serve side by side, by name and in the order given."""
    files = {}
    for path in paths:
        if path.suffix not in MEDIA_TYPES:
            raise StartError(f"{owner}: {path.name} is not one of {', '.join(MEDIA_TYPES)}")
        if path.name in files:
            raise StartError(f"{owner}: two files are named {path.name}")
        try:
            data = path.read_bytes()
        except OSError as error:
            raise StartError(f"{owner}: {path}: {error.strerror}") from None
        is_code = path.suffix in (".js", ".css")
        files[path.name] = File(path.suffix, trimmed(data) if trim and is_code else data)
    return files
