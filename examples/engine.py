"""Seats a UCI engine at the chess table of an invite link, and plays one game.

    pip install chess websocket-client
    python engine.py 'http://localhost:8000/#/invite/CODE/T01' /usr/games/stockfish

It registers an engine account, unless OYUNHANE_TOKEN has one's token. MOVE_SECONDS limits a move.
"""

import json
import os
import sys
import time
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import chess.engine
from websocket import WebSocketException, create_connection

site, _, target = sys.argv[1].partition("/#/invite/")
code, _, slot = target.partition("/")
token, seconds = os.environ.get("OYUNHANE_TOKEN", ""), float(os.environ.get("MOVE_SECONDS", "1"))


def call(method, path, body=None):
    data = json.dumps(body).encode() if body else None
    request = Request(f"{site}/v1{path}", data, {"Authorization": token}, method=method)
    try:
        with urlopen(request, timeout=10) as answer:
            return json.load(answer)
    except HTTPError as error:
        if error.code == 429 or error.code >= 500:
            raise
        sys.exit(f"{method} {path}: {error.read().decode()}")


def sit(connection):
    """The table's view, after taking the free position of a chess lobby if we have none yet."""
    global slot
    if not slot:
        listed = call("GET", f"{tables}?connection_id={connection}")["tables"]
        free = [t["slot"] for t in listed if (t["game"], t["status"]) == ("chess", "lobby")]
        slot = free[0] if free else sys.exit("No chess table is waiting for a player.")
    view = call("GET", f"{tables}/{slot}?connection_id={connection}")
    if view["summary"]["game"] != "chess":
        sys.exit("That is not a chess table.")
    if view["viewer_position"]:
        return view
    position = 3 if view["summary"]["players"][0]["position"] == 1 else 1
    seat = {"position": position, "connection_id": connection}
    return call("PUT", f"{tables}/{slot}/players/@me", seat)


def views(socket):
    """Joins voice, and gives the table's current view, and then each newer one."""
    socket.send(json.dumps({"op": 2, "d": {"token": token, "scope": "channel"}}))
    view = None
    for frame in map(json.loads, iter(socket.recv, "")):
        if frame["op"] == 1:
            socket.send(json.dumps({"op": 1, "d": None}))
        elif (event := frame.get("t")) == "READY":
            socket.send(json.dumps({"op": 4, "d": room}))
        elif event == "VOICE_SERVER_UPDATE":
            yield (view := sit(connection := frame["d"]["connection_id"]))
        elif event == "TABLE_GAME_UPDATE" and view:
            if frame["d"]["view"]["summary"]["version"] > view["summary"]["version"]:
                yield (view := frame["d"]["view"])
        elif event == "TABLE_GAME_ERROR":
            time.sleep(1)
            yield (view := sit(connection))
        elif event == "VOICE_STATE_ERROR":
            sys.exit(frame["d"]["message"])


def play(socket):
    """The result, or None if the socket closed first."""
    for view in views(socket):
        summary, game = view["summary"], view["game_view"]
        if summary["result"]:
            return summary["result"]
        if game and game["legal_moves"]:
            white, black = (game["clocks_ms"][side] / 1000 for side in ("white", "black"))
            limit = chess.engine.Limit(time=seconds, white_clock=white, black_clock=black)
            uci = engine.play(chess.Board(game["fen"]), limit).move.uci()
            move = {"type": "move", "from": uci[:2], "to": uci[2:4]}
            move |= {"promotion": uci[4]} if uci[4:] else {}
            act = {**room, "slot": slot, "version": summary["version"], "action": move}
            socket.send(json.dumps({"op": 40, "d": act}))
    return None


with chess.engine.SimpleEngine.popen_uci(sys.argv[2:]) as engine:
    invite = call("GET", f"/invites/{code}")
    room = {"guild_id": invite["guild"]["id"], "channel_id": invite["channel"]["id"]}
    tables, result = f"/channels/{room['channel_id']}/table-games", None
    if token:
        call("POST", f"/invites/{code}")
    else:
        account = {"username": "engine", "engine": True, "invite_code": code}
        token = call("POST", "/auth/register", account)["token"]
    while not result:
        try:
            gateway = call("GET", "/gateway/bot")["url"]
            with closing(create_connection(f"{gateway}?v=1", timeout=100)) as socket:
                result = play(socket)
        except (OSError, WebSocketException) as error:
            print(f"Connecting again: {error}", file=sys.stderr)
        time.sleep(0 if result else 2)
print(json.dumps(result))
