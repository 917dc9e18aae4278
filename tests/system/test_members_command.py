"""`oyunhane members`, as real processes."""

import signal
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.plugins.members.club import PLUGINS, as_xlsx, make_link, parsed, people, send, use
from tests.support.live import COMMAND, run

ROWS = [["Üye Listesi"], ["Ad Soyad", "E-posta", "Doğum Tarihi"], *people(3)]
# The command, killed after it has stored its second slice of accounts and before the commit.
DYING = """
import os
from oyunhane.kernel.cli import main
from oyunhane.plugins.members.lists import importing

notes = iter([importing._note, lambda *_: os.kill(os.getpid(), 9)])
importing._note = lambda *arguments: next(notes)(*arguments)
main()
"""


@pytest.fixture
def config():
    return {"plugins": PLUGINS}


def export(folder):
    return subprocess.check_output([COMMAND, "members", "export"], cwd=folder)


def zip_bomb():
    file = BytesIO(as_xlsx(ROWS))
    with ZipFile(file, "a", ZIP_DEFLATED) as package:
        package.writestr("xl/sharedStrings2.xml", bytes(65 * 2**20))
    return file.getvalue()


def far_corner(column):
    """A few kilobytes, of which a reader would make a grid of a million cells for each column."""
    return as_xlsx(ROWS, lambda book: book.active.cell(2**20, column, "x"))


def test_a_list_comes_in_before_the_server_has_ever_run(tmp_path):
    assert run("init", cwd=tmp_path).returncode == 0
    (tmp_path / "üyeler.xlsx").write_bytes(as_xlsx(ROWS))
    tried = run("members", "import", "üyeler.xlsx", "--dry-run", cwd=tmp_path).stdout.splitlines()
    assert tried[0] == "3\tnew\tAyşe Yılmaz\t-\t1950-01-13"
    assert tried[-1].startswith("Would add 3 of 3")
    assert "Added 3 of 3" in run("members", "import", "üyeler.xlsx", cwd=tmp_path).stdout
    assert export(tmp_path).startswith(b"\xef\xbb\xbfid,name,email,date_of_birth\r\n")


def test_a_second_run_finishes_an_import_that_was_killed(tmp_path):
    assert run("init", cwd=tmp_path).returncode == 0
    listed = people(500)
    (tmp_path / "list.xlsx").write_bytes(as_xlsx([ROWS[1], *listed]))
    dying = [sys.executable, "-c", DYING, "members", "import", "list.xlsx"]
    assert subprocess.run(dying, cwd=tmp_path).returncode == -signal.SIGKILL
    assert 0 < (stored := len(parsed(export(tmp_path)))) < 500
    again = run("members", "import", "list.xlsx", cwd=tmp_path)
    assert f"Added {500 - stored} of 500" in again.stdout
    members = [(row["name"], row["date_of_birth"]) for row in parsed(export(tmp_path))]
    assert members == [(name, str(born)) for name, _, born in listed]


def test_a_running_server_knows_the_members_at_once_and_outlives_hostile_files(live, tmp_path):
    file = tmp_path / "list.xlsx"
    file.write_bytes(as_xlsx(ROWS))
    assert run("members", "import", file, cwd=live.folder).returncode == 0
    member = parsed(export(live.folder))[0]
    user = use(live, make_link(live.admin, member["id"]).ok()).ok()["user"]
    assert (user["global_name"], user["verified"]) == ("Ayşe Yılmaz", True)
    assert [each["new"] for each in send(live.admin, as_xlsx(ROWS)).ok()["people"]] == [False] * 3

    for data in (zip_bomb(), far_corner(90), far_corner(2**14)):
        assert send(live.admin, data).refusal == (400, "FAULTY_LIST", "list_too_heavy")
    file.write_bytes(as_xlsx([*ROWS, ["Can", "nowhere"]]))
    refused = run("members", "import", file, cwd=live.folder)
    line = f"oyunhane: {file}: row 6: 'nowhere' is not an email address\n"
    assert (refused.returncode, refused.stdout, refused.stderr) == (1, "", line)
