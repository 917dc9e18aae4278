"""The browser files that both games' boards are built on."""

from pathlib import Path

SHARED_FILES = tuple(
    Path(__file__).with_name(name)
    for name in (
        "tile_words.js",
        "faces.js",
        "sets.js",
        "slots.js",
        "drag.js",
        "rack.js",
        "hand.js",
        "tiles.css",
    )
)
