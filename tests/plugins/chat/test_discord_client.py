"""@discordjs/rest and @discordjs/ws, unchanged, against real gunicorn."""

import json
import subprocess
from pathlib import Path

from tests.support.live import PATIENCE, needed
from tests.support.node_packages import node_package

CLIENT = Path(__file__).with_name("discord_client.mjs")


def test_discords_libraries_send_and_receive_a_message(live):
    node_package("@discordjs/ws")
    room = live.room()
    arguments = [live.url, room.member().credential, room.guild, room.channel]
    done = subprocess.run(
        [needed("node"), CLIENT, *arguments], capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    printed = json.loads(done.stdout)
    assert printed["sent"] == printed["received"] == room.owner.socket.event("MESSAGE_CREATE")
    assert printed["sent"]["content"] == "Merhaba"
