"""The page's files: read at the start, and compressed when they are first asked for."""

import gzip
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import brotli  # type: ignore[import-untyped]

from oyunhane.kernel import Content, StartError
from oyunhane.plugins.web.trimming import trimmed, trimmed_styles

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
# The best first. With no time in gzip's header, every node makes the same bytes and the same ETag.
COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "br": brotli.compress,
    "gzip": partial(gzip.compress, mtime=0),
}
TRIMMERS: dict[str, Callable[[bytes], bytes]] = {".js": trimmed, ".css": trimmed_styles}
# Brotli takes about 2 ms a KiB, during which no table is served.
MAX_BROTLI_BYTES = 32 * 1024


class File:
    def __init__(
        self,
        suffix: str,
        data: bytes,
        headers: Mapping[str, str] = HEADERS,
        path: Path | None = None,
    ) -> None:
        self.suffix, self.data, self.path, self._headers = suffix, data, path, headers
        self._encodings = list(COMPRESSORS) if len(data) <= MAX_BROTLI_BYTES else ["gzip"]
        self._made: dict[str | None, Content] = {}

    def content(self, accept_encoding: str | None) -> Content:
        offered = accepted(accept_encoding or "")
        encoding = next((name for name in self._encodings if name in offered), None)
        if encoding not in self._made:
            self._made[encoding] = self._encode(encoding)
        return self._made[encoding]

    def _encode(self, encoding: str | None) -> Content:
        media_type = MEDIA_TYPES[self.suffix]
        data = TRIMMERS.get(self.suffix, bytes)(self.data)
        if encoding is None:
            return Content(media_type, data, self._headers)
        headers = {**self._headers, "Content-Encoding": encoding}
        return Content(media_type, COMPRESSORS[encoding](data), headers)


def accepted(header: str) -> list[str]:
    """What a header such as Accept-Encoding names with a weight above 0, the heaviest first."""
    offers = (offer.partition(";q=") for offer in "".join(header.lower().split()).split(","))
    # A weight is 1 or "0.DIGITS", so weights sort as text.
    weights = {name: weight.rstrip("0.") if weighted else "1" for name, weighted, weight in offers}
    return sorted(filter(weights.get, weights), key=weights.__getitem__, reverse=True)


def read_folder(owner: str, paths: Iterable[Path]) -> dict[str, File]:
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
        files[path.name] = File(path.suffix, data, path=path)
    return files
