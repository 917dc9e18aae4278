"""Appointing staff, and what they do most often."""

from oyunhane.kernel import timestamp

PLUGINS = {
    "enabled": ["okey", "chess", "ranking", "replays", "admin"],
    "ranking": {"min_account_age_days": 0},
}
PASSWORD = "a long password"
SUSPENDED = (403, "ACCOUNT_SUSPENDED", "Spam")


def appoint(server, person, role):
    server.admin.put(f"/admin/users/{person.id}/role", {"role": role}).ok()
    return person


def suspend(staff, person, reason="Spam", **fields):
    return staff.put(f"/admin/users/{person.id}/suspension", {"reason": reason, **fields})


def in_hours(world, hours):
    return timestamp(world.clock.now() + hours * 3_600_000)


def member(world, name):
    """An account with an email and a password."""
    return world.person(name, email=f"{name}@example.com", password=PASSWORD)


def log_in(world, name, password=PASSWORD):
    return world.stranger.post(
        "/auth/login", {"email": f"{name}@example.com", "password": password}
    )


def ranked_game(world, room, *people):
    for person in people:
        world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    return room.play("chess", people, ranked=True)


def audit(world):
    """As (actor, action, user_id), oldest first."""
    entries = world.admin.get("/admin/audit").ok()["entries"]
    return [(entry["actor"], entry["action"], entry["user_id"]) for entry in reversed(entries)]


def check(server, name):
    """The site's one health check of this name."""
    checks = server.admin.get("/admin/health").ok()["checks"]
    (found,) = (each for each in checks if each["name"] == name)
    return found
