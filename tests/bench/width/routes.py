"""Every route, with the simplest request that its document allows, in the fuzzer's scene for it."""

import json
from contextlib import closing, nullcontext
from functools import partial
from urllib.parse import urlencode

import schemathesis

from tests.bench.width.club import smtp_port
from tests.bench.width.forks import timed
from tests.bench.width.scenes import Scene
from tests.plugins.mail.smtp_server import SmtpServer
from tests.system.test_api_documents import generated

READS = 5
# Other queries than the simplest. Their values are the scene's, or facts about the store.
QUERIES = {
    "GET /v1/admin/audit": ["user_id={user_id}", "user_id={regular}"],
    "GET /v1/admin/guilds": ["query=oyun", "query=nothing"],
    "GET /v1/admin/join-requests": ["state=any", "state=any&inviter_id={user_id}"],
    "GET /v1/admin/members": ["limit=1000"],
    "GET /v1/admin/reports": ["status=resolved", "user_id={user_id}", "limit=1"],
    "GET /v1/admin/users": ["query=isil", "query=m7@example.com", "query=nobody"],
    "GET /v1/channels/{channel_id}/messages": ["before={old_message}", "slot=T01"],
    "GET /v1/guilds/{guild_id}/members": ["limit=1000"],
    "GET /v1/guilds/{guild_id}/table-games/leaderboard": ["limit=20", "week=previous"],
    "GET /v1/table-games/leaderboards/{game}": ["limit=5", "season=previous"],
    "GET /v1/tournaments": ["status=open", "status=running", "status=finished"],
    "GET /v1/users/@me/table-game-replays": ["before={old_game}"],
}


def operations(world):
    schema = schemathesis.openapi.from_dict(world.stranger.get("/openapi.json").ok())
    schema.config.generation.update(with_security_parameters=False)
    return [each.ok() for each in schema.get_all_operations()]


def simplest(operation):
    cases = []
    generated(1, operation.as_strategy())(lambda case: cases.append(case))()
    return cases[0]


def measurements(documented):
    for operation in documented:
        label, case = operation.label, simplest(operation)
        yield label, partial(measure, case, "")
        for query in QUERIES.get(label, ()):
            yield f"{label}?{query}", partial(measure, case, query)


def measure(case, query, club):
    """A read is repeated. A change is first rehearsed by newcomers, so that its code is warm."""
    mails = case.operation.definition.raw["operationId"].startswith("mail_")
    with closing(SmtpServer(port=smtp_port())) if mails else nullcontext() as smtp:
        if case.method != "GET":
            request(case, Scene(club.world, smtp, case.operation))()
        scene = Scene(club, smtp, case.operation)
        known = scene.values | club.facts | {"regular": scene.owner.id}
        send = request(case, scene, query.format_map(known))
        return min(timed(send) for _ in range(READS if case.method == "GET" else 1))


def request(case, scene, query=""):
    scene.fill(case)
    query = "&".join(filter(None, [urlencode(case.query or {}), query]))
    body = json.dumps(getattr(scene, "body", case.body)).encode() if case.media_type else None
    target, headers = f"{case.formatted_path}?{query}", {"Authorization": scene.caller.credential}

    def send():
        """The answer includes the dispatches that the caller gets."""
        heard = scene.caller.socket.heard if getattr(scene.caller, "sockets", None) else []
        heard.clear()
        response = scene.world.request(case.method, target, body, headers)
        assert response.status < 400, (response.status, response.body)
        return len(response.body) + sum(map(len, heard))

    return send
