"""What `make` adds to a store since release 0.3.0: ways in, friends, tournaments and reviews."""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from oyunhane.kernel import timestamp
from oyunhane.kernel.testing.people import Room
from tests.plugins.chat.talking import say, verified
from tests.plugins.friends.circles import ask, befriend, challenge, online, sit
from tests.plugins.members.authenticator import Authenticator
from tests.plugins.members.club import imported, make_link
from tests.plugins.oidc.provider import ticket
from tests.plugins.review.games import chess_game
from tests.plugins.tournaments.evening import Evening
from tests.stores.make_club import as_seen

FILES = {"terms.md": "# Koşullar\n\nHile **yasaktır**.\n"}
AGREEMENTS = "/users/@me/agreements"
# The passkey and the push subscription have this key, so that a later test can hold them again.
KEY = ec.derive_private_key(2027, ec.SECP256R1())


def read(paths_by_reader):
    """What each was answered, by their token."""
    return {
        reader.credential: {path: reader.get(path).ok() for path in paths}
        for reader, paths in paths_by_reader.items()
    }


def held_passkey(world):
    phone = Authenticator(world.host.public_url)
    phone.id, phone.key = b"a stored passkey", KEY
    return phone


def hold_subscription(pushes):
    pushes.key, pushes.auth = KEY, b"a stored secret."
    pushes.public = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def ask_to_join(world):
    """A newcomer is left waiting. This restarts the server, so it comes first."""
    server = world.config["server"]
    world.restart(config={"server": {"registration": "approval"}})
    newcomer = world.person("newcomer")
    newcomer.put("/users/@me/join-request", {"about": "Komşu"}).ok()
    world.config["server"] = server
    world.restart(down=1)
    return newcomer.id


def give_ways_in(world, provider):
    """A member from a list, with a card, and one with a passkey, an identity and the terms."""
    listed, holder = imported(world), world.person("holder")
    holder.post(AGREEMENTS, holder.get(AGREEMENTS).ok()["due"]).ok()
    held_passkey(world).add_to(holder).ok()
    provider.steer(now=world.clock.now())
    holder.post("/users/@me/identities", ticket(world, "holder")).ok()
    return {
        "listed": listed,
        "link": make_link(world.admin, listed).ok()["token"],
        "holder": holder.id,
        "answers": read({holder: [AGREEMENTS, "/users/@me/ways-in", "/users/@me/devices"]}),
    }


def subscribe(world, pushes):
    """The announcement comes first, since a push that waited would go out at every opening."""
    subscriber = world.person("subscriber")
    until = timestamp(world.clock.now() + 86_400_000)
    world.admin.put("/admin/announcement", {"text": "Çay hazır", "until": until}).ok()
    subscriber.put("/users/@me/push-subscriptions", pushes.subscription()).ok()
    paths = ["/announcement", "/notifications/options", "/users/@me/notifications"]
    return {"answers": read({subscriber: paths})}


def make_friends(world):
    """Two friends have a reviewed game behind them. This takes time, so it precedes the games."""
    ayse, can, stranger = online(world, "ayse", "can", "stranger")
    befriend(ayse, can)
    ask(stranger, ayse).ok()
    room = world.room()
    for person in (ayse, can):
        person.post(f"/invites/{room.invite}").ok()
        person.join_voice(room)
    game = chess_game(room, people=[ayse, can])
    assert game.reviewed(world)["status"] == "done"
    ayse.post(f"{room.path}/messages/{say(can, room).ok()['id']}/ack").ok()
    say(can, room).ok()
    can.post("/reports", {"user_id": ayse.id, "reason": "Engine"}).ok()
    room.owner.put(f"/guilds/{room.guild}/bans/{room.member().id}").ok()
    world.person("leaver").post("/users/@me/delete").ok()
    world.advance(21)
    own = [game.path, game.replay, f"/users/{can.id}/record", f"{room.path}/unread-messages"]
    signs, bans = f"/admin/users/{ayse.id}/fair-play", f"/guilds/{room.guild}/bans"
    return (ayse, can), read({ayse: own, world.admin: [signs], room.owner: [bans]})


def meet_in_private(ayse, can):
    """The friends are at a challenge's table, in its private room."""
    chair = challenge(ayse, can, table={"game": "chess", "speed": "slow"}).ok()
    sit(ayse, chair)
    table = sit(can, can.socket.event("CHALLENGE_CREATE"))
    return as_seen(table, [ayse, can])


def play_on_newer_terms(world, room, rng):
    """Running games on the terms that are new, with what each of their players saw."""
    rooms = [Room(world, beside=room) for _ in range(3)]
    partners = verified(world, *(rooms[0].enter() for _ in range(4)))
    match = {"points": 20, "partners": True}
    tables = {
        "ranked partners": rooms[0].play(
            "okey", partners, ranked=True, options=match, grace_seconds=120
        ),
        "house rules": rooms[1].play("callbreak", options={"min_total": 9, "bonus_bid": True}),
        "takeback": rooms[2].play("chess", takebacks=True, first=3),
    }
    for table in [*tables.values()] * 3:
        table.move(rng.choice)
    asking = tables["takeback"]
    asking.act(asking.players[3], {"type": "offer_takeback"}).ok()
    return {name: as_seen(table) for name, table in tables.items()}


def talk_on_and_call(world):
    """A rematch that carries the last game's talk, and a table that needs a friend."""
    room = Room(world)
    played = room.play("chess")
    first, third = played.players.values()
    say(first, room, "iyi oyun", slot="T01").ok()
    played.act(first, {"type": "resign"}).ok()
    room.table().open(third, "chess", reserved={"3": first.id}).ok()
    caller, called = room.enter(), room.member()
    befriend(caller, called)
    room.table("T02").open(caller, "chess").ok()
    world.advance(4)
    return {"answers": read({third: [f"{room.path}/messages?slot=T01"]})}


def leave_a_challenge(world):
    maker, challenged = online(world, "maker", "challenged")
    befriend(maker, challenged)
    challenge(maker, challenged).ok()
    return {"token": challenged.credential, "chair": challenged.socket.event("CHALLENGE_CREATE")}


def hold_tournaments(world):
    """A finished knockout, a league, and a Swiss with one game over and the other in play."""
    room = Room(world)
    knockout = Evening(room, 2, public=True).start()
    knockout.play_round()
    league = Evening(room, 3, format="round_robin", round_days=7).start()
    swiss = Evening(room, 4, format="swiss", rounds=2, break_seconds=0).start()
    over, running = swiss.unfinished()
    swiss.play(over)
    table = swiss.sit(*swiss.players(running))
    table.move()
    paths = [knockout.path, f"{knockout.path}/public", league.path, swiss.path]
    return {
        "organiser": room.owner.credential,
        "swiss": swiss.id,
        "entrants": {id_: person.credential for id_, person in swiss.people.items()},
        "table": {
            "guild": table.room.guild,
            "channel": table.room.channel,
            "slot": table.slot,
            "players": {position: person.id for position, person in table.players.items()},
        },
        "answers": read({room.owner: paths}),
    }
