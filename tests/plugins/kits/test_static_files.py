from oyunhane.plugins.kits.static_files import static_files


def test_the_entry_module_is_first_and_what_an_editor_or_finder_left_is_not_listed(tmp_path):
    (tmp_path / "static").mkdir()
    for name in ("a.css", "page.js", "z.js", ".DS_Store", "page.js~"):
        (tmp_path / "static" / name).touch()

    listed = static_files(str(tmp_path / "__init__.py"))

    assert [file.name for file in listed] == ["page.js", "a.css", "z.js"]
