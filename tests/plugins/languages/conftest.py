import pytest

from tests.support.plugins import install_plugin  # noqa: F401

NOTES = """\
import { shared } from "./shared.js";
export const words = {
  ...shared,
  title: "Notes",
  "notes.count": [
    "{count} notes by {name}",
    "{name} için {count} not",
  ],
};
"""
SHARED = "export const shared = { save: ['Save', 'Kaydet'] };"


@pytest.fixture
def start(make_world, install_plugin, tmp_path):  # noqa: F811
    """`start(notes="...")` runs a page plugin, and a Polish catalogue with these files."""

    def run(page=NOTES, tag="pl", config=None, **files):
        modules = {tmp_path / "page.js": page, tmp_path / "shared.js": SHARED}
        for path, text in modules.items():
            path.write_text(text, encoding="utf-8")
        folder = tmp_path / "catalogue"
        folder.mkdir(exist_ok=True)
        for owner, text in files.items():
            (folder / f"{owner}.toml").write_bytes(text if type(text) is bytes else text.encode())
        install_plugin("notes", page_files=lambda: list(modules))
        install_plugin("polish", catalogues=lambda: {tag: folder})
        config = config or {}
        plugins = {"enabled": ["web", "notes", "polish"], **config.get("plugins", {})}
        return make_world({**config, "plugins": plugins})

    return run
