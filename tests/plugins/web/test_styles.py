"""Style sheets are served without what a browser would pass over."""

import gzip
import json

import pytest

from oyunhane.plugins.web.trimming import trimmed_styles


@pytest.mark.parametrize(
    ("written", "served"),
    [
        ("/* why */\na,\nb {\n  color: red; /* no */\n  top: 0;\n}\n", "a,b{color:red;top:0;}"),
        ("a :hover > b { margin: 0 calc(1px + 2%) }", "a :hover > b{margin:0 calc(1px + 2%)}"),
        ('/*! mine */ a { content: "a ; /* b */" }', '/*! mine */ a{content:"a ; /* b */"}'),
        ("@media (x: 1) and (y) { a { & b { top: 0 } } }", "@media (x: 1) and (y){a{& b{top:0}}}"),
        ("\ufeffa { content: 'ş' }", 'a{content:"ş"}'),
        ("a { top: 0 } b", "a { top: 0 } b"),
    ],
)
def test_only_comments_and_spaces_that_mean_nothing_go(written, served):
    assert trimmed_styles(written.encode()).decode() == served


@pytest.mark.parametrize("path", ["/room-themes", "/table-games/games"])
def test_the_long_lists_that_the_page_starts_with_are_compressed_on_request(world, path):
    ayse = world.person()
    plain, packed = ayse.get(path), ayse.get(path, {"Accept-Encoding": "br, gzip"})
    assert json.loads(gzip.decompress(packed.body)) == plain.ok()
    assert (packed.headers["content-encoding"], plain.headers["vary"]) == (
        "gzip",
        "Accept-Encoding",
    )
    assert ayse.get(path, {"Accept-Encoding": "gzip;q=0"}).body == plain.body
