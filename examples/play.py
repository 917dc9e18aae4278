"""Register some players and play a whole game at random, printing the board.

    python examples/play.py [--url http://127.0.0.1:8000] [--game chess]

It needs the `websocket-client` package, and uses nothing but the public API.
"""

import argparse
import json
import random
import sys
import time
from contextlib import ExitStack
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from websocket import create_connection


class Player:
    def __init__(self, url: str, name: str, invite: str | None = None) -> None:
        self.url, self.token, self.seq, self.beat_at = url, "", None, time.monotonic()
        account = self.call("POST", "/auth/register", {"username": name, "invite_code": invite})
        self.token = account["token"]

    def call(self, method: str, path: str, body: dict | None = None):
        headers = {"Authorization": self.token, "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        try:
            with urlopen(Request(f"{self.url}/v1{path}", data, headers, method=method)) as reply:
                return json.load(reply)
        except HTTPError as error:
            refusal = json.load(error)
        if refusal["code"] != "RATE_LIMITED":
            sys.exit(f"{method} {path}: {refusal['code']}: {refusal['message']}")
        time.sleep(refusal["retry_after"])
        return self.call(method, path, body)

    def join_voice(self, sockets: ExitStack, guild_id: str, channel_id: str) -> None:
        gateway = self.call("GET", "/gateway/bot")["url"]
        self.socket = create_connection(f"{gateway}?v=1&encoding=json", timeout=100)
        sockets.callback(self.socket.close)
        self.send(2, {"token": self.token})
        self.send(4, {"guild_id": guild_id, "channel_id": channel_id})
        self.connection = {"connection_id": self.wait_for("VOICE_SERVER_UPDATE")["connection_id"]}

    def send(self, op: int, data: object) -> None:
        self.socket.send(json.dumps({"op": op, "d": data}))

    def wait_for(self, event: str):
        while True:
            if time.monotonic() > self.beat_at + 20:
                self.beat_at = time.monotonic()
                self.send(1, self.seq)
            frame = json.loads(self.socket.recv())
            self.seq = frame.get("s", self.seq)
            if frame.get("t") == event:
                return frame["d"]


def draw(view: dict) -> str:
    if "fen" in view:
        ranks = view["fen"].split()[0].split("/")
        rows = ("".join("." * int(c) if c.isdigit() else c for c in rank) for rank in ranks)
        return "\n".join(" ".join(row) for row in rows)
    return "\n".join(f"{key}: {value}" for key, value in view.items() if key != "legal_moves")


def play(url: str, game: str, sockets: ExitStack) -> None:
    host = Player(url, "player1")
    games = {each["game"]: each for each in host.call("GET", "/table-games/games")["games"]}
    if game not in games:
        sys.exit(f"This server has {', '.join(games)}, and no {game}.")
    positions = games[game]["positions"]
    guild = host.call("POST", "/guilds", {"name": "Example"})["id"]
    channel = host.call("GET", f"/guilds/{guild}/channels")[0]["id"]
    invite = host.call("POST", f"/channels/{channel}/invites", {})["code"]
    players = [host, *(Player(url, f"player{position}", invite) for position in positions[1:])]
    for player in players:
        player.join_voice(sockets, guild, channel)

    table = f"/channels/{channel}/table-games/T01"
    view = host.call("POST", table, {"game": game, "speed": "slow", **host.connection})
    for position, player in zip(positions[1:], players[1:], strict=True):
        view = player.call(
            "PUT", f"{table}/players/@me", {"position": position, **player.connection}
        )

    while not view["summary"]["result"]:
        for player in players:
            legal = player.call("GET", f"{table}/actions")
            if legal["actions"]:
                move = {"version": legal["version"], "action": random.choice(legal["actions"])}
                view = player.call("POST", f"{table}/actions", move)
                print(f"\nPosition {view['viewer_position']}: {move['action']}")
                print(draw(view["game_view"]))
                for each in players:  # Everyone is sent each change, as their own view.
                    while (
                        each.wait_for("TABLE_GAME_UPDATE")["view"]["summary"]["version"]
                        < view["summary"]["version"]
                    ):
                        pass
    print(f"\nResult: {json.dumps(view['summary']['result'])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--game", default="chess")
    options = parser.parse_args()
    try:
        with ExitStack() as stack:
            play(options.url.rstrip("/"), options.game, stack)
    except URLError as error:
        sys.exit(f"Cannot reach {options.url}: {error.reason}")
