"""fluxer.py, a client that we did not write, against real gunicorn."""

import asyncio
import socket

import pytest
from fluxer import Intents
from fluxer.errors import Forbidden
from fluxer.gateway import Gateway
from fluxer.http import HTTPClient

from tests.support.live import PATIENCE


@pytest.fixture
def reached(live, monkeypatch):
    """Every address that is connected to. Any but the server's fails before a packet leaves."""
    addresses, connect, resolve = set(), socket.socket.connect, socket.getaddrinfo

    def guarded_connect(sock, address):
        addresses.add(address)
        assert address == ("127.0.0.1", live.port)
        return connect(sock, address)

    def guarded_resolve(host, port, *arguments, **options):
        addresses.add((host, port))
        assert host == "127.0.0.1"
        return resolve(host, port, *arguments, **options)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_resolve)
    return addresses


def test_it_identifies_gets_ready_and_joins_voice_on_our_address_alone(live, reached):
    room = live.room()
    ayse, api = room.member("ayse"), f"{live.url}/v1"

    async def visit():
        events = asyncio.Queue()

        async def event(wanted):
            while (found := await events.get())[0] != wanted:
                pass
            return found[1]

        async with HTTPClient(ayse.credential, api_url=api) as as_a_bot:
            with pytest.raises(Forbidden):
                await as_a_bot.get_gateway_bot()

        # Its `Client` always says `Bot`. Of `HTTPClient`'s routes, only those for stickers ignore
        # `api_url`, and `Gateway` goes where /gateway/bot and READY send it.
        async with HTTPClient(ayse.credential, is_bot=False, api_url=api) as http:
            assert (await http.get_current_user())["id"] == ayse.id
            gateway = Gateway(
                http_client=http,
                token=ayse.credential,
                intents=Intents.default(),
                dispatch=lambda *dispatch: events.put(dispatch),
            )
            running = asyncio.create_task(gateway.connect())
            try:
                ready = await event("READY")
                await gateway.update_presence()
                await gateway.update_voice_state(guild_id=room.guild, channel_id=room.channel)
                return ready, await event("VOICE_SERVER_UPDATE"), await event("VOICE_STATE_UPDATE")
            finally:
                await gateway.close()
                await running

    ready, server, state = asyncio.run(asyncio.wait_for(visit(), PATIENCE))

    assert (ready["user"]["username"], ready["guilds"][0]["id"]) == ("ayse", room.guild)
    assert (state["user_id"], state["channel_id"]) == (ayse.id, room.channel)
    assert (server["connection_id"], server["endpoint"]) == (state["connection_id"], None)
    assert reached == {("127.0.0.1", live.port)}
