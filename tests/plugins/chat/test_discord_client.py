"""@discordjs/rest and @discordjs/ws, unchanged, against real gunicorn."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.plugins.chat.talking import text_channel
from tests.support.live import PATIENCE, needed
from tests.support.node_packages import node_package

CLIENT = Path(__file__).with_name("discord_client.mjs")


@pytest.mark.parametrize("kind", ["voice", "text"])
def test_discords_libraries_send_hear_read_and_delete_a_message(live, kind):
    node_package("@discordjs/ws")
    room = live.room()
    where = [room.channel, room.guild] if kind == "voice" else [text_channel(room).channel]
    arguments = [live.url, room.member().credential, *where]
    done = subprocess.run(
        [needed("node"), CLIENT, *arguments], capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    printed = json.loads(done.stdout)
    assert printed["sent"] == printed["received"] == room.owner.socket.event("MESSAGE_CREATE")
    assert printed["sent"]["content"] == "Merhaba"
    assert printed["around"] == [printed["sent"]]
    assert printed["deleted"]["id"] == printed["sent"]["id"]
