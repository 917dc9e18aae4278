"""Reading the operator's Markdown, and serving it as a page that can run nothing."""

import unicodedata
from hashlib import sha256
from html import escape
from pathlib import Path

from msgspec import Struct

from oyunhane.kernel import ApiError, Content, StartError
from oyunhane.plugins.members.extra import from_extra

MAX_BYTES = 256 * 1024
HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
HEAD = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { max-width: 44rem; margin: auto; padding: 1rem; font: 1.1rem/1.5 system-ui, sans-serif;
  overflow-wrap: break-word }
table, pre { display: block; overflow-x: auto; border-collapse: collapse }
th, td { padding: 0.3rem 0.6rem; border: 1px solid #999; text-align: start }
</style>
"""


class Document(Struct, frozen=True):
    version: str
    html: str


def read_document(name: str, path: Path) -> Document:
    """The version follows the words and their markup, and not how the file was saved or wrapped."""
    try:
        with from_extra():
            from markdown_it import MarkdownIt

        # This preset escapes HTML, and makes no link of a `javascript:` address.
        html = MarkdownIt("js-default").render(_text(path))
    except ApiError as missing:
        raise StartError(f"plugins.members.{name}: {missing.body()['message']}") from None
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StartError(f"plugins.members.{name}: {path}: {cause}") from None
    return Document(sha256(" ".join(html.split()).encode()).hexdigest()[:12], html)


def page_of(title: str, html: str) -> Content:
    page = f"{HEAD}<title>{escape(title)}</title>\n<main>\n{html}</main>\n"
    return Content("text/html; charset=utf-8", page.encode(), HEADERS)


def _text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"larger than {MAX_BYTES // 1024} KiB")
    # A byte that is not UTF-8 becomes U+FFFD, and UTF-16 is full of NULs.
    text = data.decode("utf-8-sig", "replace")
    if "\ufffd" in text or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise ValueError("not plain UTF-8 text; save it as Markdown or plain text, in UTF-8")
    if not text.strip():
        raise ValueError("the file is empty")
    return unicodedata.normalize("NFC", text)
