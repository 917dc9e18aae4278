"""Games as files to download: one alone, or many in one file that is sent as it is made."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain
from typing import IO, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from oyunhane.kernel import Content, GameRecord

# The notations in which one file holds any number of games.
COLLECTIONS = ("pgn", "pdn")


class GameFile(NamedTuple):
    record: GameRecord
    extension: str
    media_type: str
    pieces: Iterable[bytes]

    @property
    def name(self) -> str:
        return f"{self.record.kind}-{self.record.id}.{self.extension}"


def download(name: str, media_type: str, data: bytes | Iterator[bytes]) -> Content:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "X-Content-Type-Options": "nosniff",
    }
    return Content(media_type, data, headers)


def collection(first: GameFile, others: Iterable[GameFile], pause: Callable[[], None]) -> Content:
    """In the games' own notation if that allows it, and otherwise as a ZIP of their files."""
    files, stem = chain([first], others), f"{first.record.kind}-games"
    if first.extension not in COLLECTIONS:
        return download(f"{stem}.zip", "application/zip", _zipped(files, pause))
    alike = (file for file in files if file.extension == first.extension)
    texts = (b"".join(file.pieces).rstrip() + b"\n\n" for file in alike)
    return download(f"{stem}.{first.extension}", first.media_type, texts)


class _Unsent:
    """What `ZipFile` writes to. It cannot seek here, so it never goes back to what was sent."""

    def __init__(self, pause: Callable[[], None]) -> None:
        self._pieces: list[bytes] = []
        self._pause = pause

    def write(self, data: bytes) -> int:
        self._pieces.append(data)
        self._pause()
        return len(data)

    def flush(self) -> None:
        """Nothing waits here but for `take`."""

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def _zipped(files: Iterable[GameFile], pause: Callable[[], None]) -> Iterator[bytes]:
    unsent = _Unsent(pause)
    with ZipFile(cast(IO[bytes], unsent), "w") as archive:
        for file in files:
            ended = datetime.fromtimestamp(file.record.ended_at / 1000, UTC)
            entry = ZipInfo(file.name, ended.timetuple()[:6])
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as member:
                member.writelines(file.pieces)
            yield unsent.take()
    yield unsent.take()
