"""Every browser file works in iOS 16 and its contemporaries, by MDN's compatibility data."""

import subprocess
from pathlib import Path

from tests.support.node_packages import node_package

ROOT = Path(__file__).parents[2]
TOO_NEW = {
    "a.js": [
        ("AbortSignal.any([]);", "any"),
        ("box.showPopover();", "showPopover"),
        ("Object.groupBy([], String);", "groupBy"),
        ("ids.union(others);", "union"),
        ("navigator.wakeLock.request();", "wakeLock"),
        ("new FormData(form, button);", "submitter"),
        ("new CompressionStream('gzip');", "CompressionStream"),
        ("h('div', { popover: 'auto' });", "popover"),
        ("text.split(/(?<=a)/);", "lookbehind"),
    ],
    "b.css": [
        ("a { color: color-mix(in srgb, red, blue); }", "color-mix()"),
        ("a { & b { top: 0; } }", "nesting"),
        ("a::after { content: 'x' / ''; }", "alt text"),
        ("a { user-select: none; }", "user-select"),
        ("a { height: 1lh; }", "lh"),
        ("@media (width < 5px) { a { top: 0; } }", "range"),
    ],
    "c.html": [('<div popover="manual"></div>', "popover")],
}


def findings(paths):
    node_package("@mdn/browser-compat-data")
    command = ["node", Path(__file__).with_name("compatibility.js"), *paths]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    return done.stdout.splitlines()


def test_no_browser_file_needs_more_than_the_oldest_supported_browsers():
    files = [
        path
        for folder in ("plugins", "examples")
        for path in (ROOT / folder).glob("**/static/*")
        if path.suffix in {".js", ".css", ".html"}
    ]
    assert len(files) > 60
    assert findings(files) == []


def test_the_linter_finds_features_that_are_too_new(tmp_path):
    for name, cases in TOO_NEW.items():
        (tmp_path / name).write_text("\n".join(line for line, _ in cases))
    found = [line.split(": ")[1] for line in findings(tmp_path / name for name in TOO_NEW)]
    expected = [feature for cases in TOO_NEW.values() for _, feature in cases]
    assert [line.split(" is missing")[0] for line in found] == expected
