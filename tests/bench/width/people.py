"""The club's members, their guilds and their talk, and what the staff did about it."""

import json

from oyunhane.kernel.accounts.service import token_hash
from oyunhane.kernel.names import searchable
from tests.bench.width.club import DAY_MS, NOW, REGULAR, RIVAL, Member, token_of

NAMES = ("Ayşe", "Mehmet", "Işıl", "Çağrı", "Zeynep", "İbrahim", "Gül", "Ömer", "Sita", "Ram")
WORDS = ("çay", "taş", "zar", "el", "oyun", "güzel", "hadi", "bir", "daha", "yarın", "akşam", "var")
ACTIONS = ("kicked", "muted_in_guild", "report_resolved", "muted", "account_viewed")
ROOMS = 8


def sentence(past):
    return " ".join(past.rng.choices(WORDS, k=past.rng.randint(1, 12)))


def add_accounts(past):
    rng, rows = past.rng, []
    for number, (id_, at) in enumerate(zip(past.ids, past.joined, strict=True)):
        names = f"{rng.randint(1, 9999):04}", f"user{number}", " ".join(rng.sample(NAMES, 2))
        user = dict(zip(("discriminator", "username", "global_name"), names, strict=True))
        # Scenes give the regulars an email and a password, or delete them with neither.
        email = f"m{number}@example.com" if number > RIVAL and rng.random() < 0.7 else None
        user |= {"id": id_, "created_at": at, "email": email, "verified": bool(email)}
        user["date_of_birth"] = f"{rng.randint(1950, 2005)}-05-19"
        rows.append((id_, email, json.dumps(user), searchable(*names)))
    past.insert("users", "id, email, data, names", rows)
    tokens = ((token_hash(token_of(n)), id_, past.time(90)) for n, id_ in enumerate(past.ids))
    past.insert("tokens", "hash, user_id, created_at", tokens)
    addresses = ((id_, f"192.0.2.{rng.randrange(256)}", past.time(20)) for id_ in past.ids)
    past.insert("oyunhane_admin_addresses", "user_id, address, seen_at", addresses)
    guests = ((past.id_at(at), token_hash(str(at)), at) for at in past.times(1, 20))
    past.insert("callbreak_identities", "id, token_hash, seen_at", guests)


def add_guilds(past):
    """Everyone is in the club's guild and in the halls. One in five has a small guild as well."""
    world, rng = past.world, past.rng
    owner = Member(world, REGULAR)
    guild = owner.post("/guilds", {"name": "Kulüp"}).ok()["id"]
    for number in range(1, ROOMS):
        owner.post(f"/guilds/{guild}/channels", {"name": f"Oda {number}", "type": 2}).ok()
    channels = [each["id"] for each in owner.get(f"/guilds/{guild}/channels").ok()]
    [(halls,)] = past.select("SELECT guild_id FROM lobby_guild")
    outcasts = past.ids[-past.size // 20 :]
    memberships = [(guild, id_) for id_ in past.ids[: -len(outcasts)]]
    memberships += [(halls, id_) for id_ in past.ids]
    for number in rng.sample(range(RIVAL + 1, past.size), past.size // 5):
        made = Member(world, number).post("/guilds", {"name": sentence(past)[:30].strip()}).ok()
        memberships += [(made["id"], id_) for id_ in rng.sample(past.ids, 6)]
    rows = ((*each, json.dumps({"joined_at": past.time()})) for each in memberships)
    past.insert("members", "guild_id, user_id, data", rows)
    past.insert("bans", "guild_id, user_id, banned_at", ((guild, id_, NOW) for id_ in outcasts))
    for _ in range(past.size // 10):
        invite = owner.post(f"/channels/{channels[0]}/invites", {"max_age": 0}).ok()["code"]
    return {"guild": guild, "channel": channels[0], "channels": channels, "invite": invite}


def add_talk(past, guild, channels):
    """Messages and notifications are kept for 30 days."""
    rng, busiest_first = past.rng, [1 / (1 + number) for number in range(len(channels))]
    messages = []
    for at in past.times(60, 29):
        id_, [channel] = past.id_at(at), rng.choices(channels, busiest_first)
        table, slot = (past.id_at(at - at % 600_000), "T02") if rng.random() < 0.3 else ("", None)
        messages.append((id_, channel, guild, table, slot, *past.people(1), sentence(past), at))
    columns = "id, channel_id, guild_id, table_id, slot, author_id, content, sent_at"
    past.insert("chat_messages", columns, messages)
    read = [(id_, rng.choice(messages)) for id_ in past.ids for _ in range(4)]
    marks = ((id_, row[1], row[3], row[0], row[-1]) for id_, row in read)
    past.insert("chat_bookmarks", "user_id, channel_id, table_id, message_id, sent_at", marks)
    others = past.ids[RIVAL + 1 :]
    blocks = [(past.ids[REGULAR], id_) for id_ in rng.sample(others, past.size * 3 // 10)]
    blocks += [rng.sample(others, 2) for _ in others]
    past.insert("chat_blocks", "user_id, blocked_id", blocks)
    mutes = ((guild, id_, NOW + DAY_MS) for id_ in rng.sample(others, past.size // 50))
    past.insert("chat_mutes", "guild_id, user_id, until", mutes)
    key = next(key for key in past.world.host.service("notifications").notices if "turn" in key)
    notifications = (
        (past.id_at(at), *past.people(1), key, "{}", "#/", at < NOW - DAY_MS, at)
        for at in past.times(30, 29)
    )
    columns = "id, user_id, key, data, link, read, created_at"
    past.insert("notifications_inbox", columns, notifications)
    return {"old_message": messages[len(messages) // 20][0]}


def add_friends(past):
    others = past.ids[RIVAL + 1 :]
    pairs = [past.rng.sample(others, 2) for _ in range(past.size * 4)]
    for regular in (REGULAR, RIVAL):
        pairs += [(past.ids[regular], id_) for id_ in past.rng.sample(others, past.size // 7)]
    blocks = {
        frozenset(each) for each in past.select("SELECT user_id, blocked_id FROM chat_blocks")
    }
    pairs = [each for each in pairs if frozenset(each) not in blocks]
    rows = ((*each, "friend") for a, b in pairs for each in ((a, b), (b, a)))
    past.insert("friends_entries", "user_id, other_id, state", rows)


def add_moderation(past):
    """The regular is an admin. The audit is kept for a year."""
    rng, regular, others = past.rng, past.ids[REGULAR], past.ids[RIVAL + 1 :]
    staff = [regular, *rng.sample(others, past.size // 100)]
    roles = ((id_, "admin" if id_ == regular else "moderator") for id_ in staff)
    past.insert("oyunhane_admin_staff", "user_id, role", roles)
    audit = (
        (at, rng.choice(staff[:1] + rng.sample(staff, 3)), rng.choice(ACTIONS), *past.people(1))
        for at in past.times(10, 360)
    )
    rows = ((*row, json.dumps({"reason": sentence(past)})) for row in audit)
    past.insert("oyunhane_admin_audit", "at, actor, action, user_id, details", rows)
    joined = list(zip(past.ids, past.joined, strict=True))[RIVAL + 1 :]
    admitted = ((id_, "admitted", at, sentence(past), *past.people(1)) for id_, at in joined)
    past.insert("members_join_requests", "user_id, state, since, about, inviter_id", admitted)
    reports = []
    for at in past.times(2, 80):
        resolved = (None, None) if rng.random() < 0.1 else (at + 60_000, rng.choice(staff))
        reports.append((past.id_at(at), *past.people(2), sentence(past), at, *resolved))
    columns = "id, reporter_id, user_id, reason, created_at, resolved_at, resolver_id"
    past.insert("oyunhane_admin_reports", columns, reports)
    for id_ in rng.sample(sorted(set(others) - set(staff)), past.size // 30):
        kind = rng.choice(("mute", "suspension"))
        past.world.admin.put(f"/admin/users/{id_}/{kind}", {"reason": "Spam"}).ok()
