"""Plays chess against a bot through the generated client, and prints the result."""

import json
import sys
import time

from generated import AuthenticatedClient
from generated.api.play import act, open_table, seat_bot
from generated.api.watch import get_table, list_actions
from generated.models import (
    Act,
    ChessMove,
    ChessView,
    LegalActions,
    NewTable,
    NewTableSpeed,
    Result,
    TableView,
)

url, token, channel, connection = sys.argv[1:]
client = AuthenticatedClient(url, token)

request = NewTable(game="chess", speed=NewTableSpeed.SLOW, connection_id=connection)
open_table.sync(channel, "T01", client=client, body=request)
view = seat_bot.sync(channel, "T01", 3, client=client)
while isinstance(view, TableView) and not isinstance(view.summary.result, Result):
    assert isinstance(view.game_view, ChessView)
    if view.game_view.legal_moves:
        legal = list_actions.sync(channel, "T01", client=client)
        assert isinstance(legal, LegalActions) and isinstance(legal.actions[0], ChessMove)
        body = Act(action=legal.actions[0], version=legal.version)
        view = act.sync(channel, "T01", client=client, body=body)
    else:
        time.sleep(0.02)
        view = get_table.sync(channel, "T01", client=client)
assert isinstance(view, TableView) and isinstance(view.summary.result, Result), view
print(json.dumps(view.summary.result.to_dict()))
