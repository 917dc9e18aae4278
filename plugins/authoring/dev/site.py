"""The real page, on a server of its own, with a screen that shows the author's table."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from oyunhane.kernel import Game, StartError
from oyunhane.plugins.authoring.boards import faults_in_page, serve_alone

SEAT = Path(__file__).with_name("static") / "dev_seat.js"


class Site:
    """`faults` are the board's. If they stop the server, it has the generic board instead."""

    def __init__(self, game: type[Game[Any, Any]]) -> None:
        self._folder = TemporaryDirectory()
        folder = Path(self._folder.name)
        try:
            shown = _with_seat(game, list(map(Path, game.board)), folder)
            self.server = serve_alone(shown, folder)
            self.faults = list(faults_in_page(self.server, shown))
        except StartError as error:
            self.server = serve_alone(_with_seat(game, [], folder), folder)
            self.faults = [f"The server would not start: {error}"]

    def close(self) -> None:
        self.server.kill()
        self._folder.cleanup()


def _with_seat(game: type[Game[Any, Any]], board: list[Path], folder: Path) -> Any:
    """The game with a lobby of its own, which is how a board is shown without a voice table."""
    lines = [f"export * from {json.dumps(f'./{first.name}')};" for first in board[:1]]
    lines.append(f'export const lobby = () => import("./{SEAT.name}");')
    (entry := folder / "dev_entry.js").write_text("\n".join(lines), "utf-8")
    return type(game.__name__, (game,), {"board": (entry, SEAT, *board)})
