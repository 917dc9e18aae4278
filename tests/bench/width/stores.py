"""Building a club's store from a seed, and keeping it under build/ for later runs."""

import json
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.width import club, games, past, people

KEPT = Path(__file__).parents[3] / "build" / "width"
FACTS = "facts.json"


def build(folder, members, seed):
    """Returns what the measurements need to know of the store."""
    with club.open_world(folder, club.NOW - 2 * 3_600_000, seed) as world:
        years = past.Past(world, members, seed)
        models, evening = games.play_models(years)
        people.add_accounts(years)
        facts = people.add_guilds(years)
        facts |= people.add_talk(years, facts["guild"], facts["channels"])
        people.add_friends(years)
        people.add_moderation(years)
        facts |= games.add_games(years, models, facts)
        facts |= games.add_tournaments(years, evening, facts["guild"])
    return facts | {"members": members}


def fingerprint():
    """Changes with the schema and with the builder, either of which outdates a kept store."""
    with TemporaryDirectory() as folder, club.open_world(Path(folder), club.NOW) as world:
        schema = world.host.database.execute_sql("SELECT sql FROM sqlite_master ORDER BY name")
        text = str(schema.fetchall())
    sources = (Path(each.__file__).read_text("utf-8") for each in (club, games, past, people))
    return sha256("".join([text, *sources]).encode()).hexdigest()[:12]


def copy_store(target, members, seed, version):
    """Put a copy of the store in `target`, and return its facts."""
    kept = KEPT / f"{members}-{seed}-{version}"
    if not (kept / FACTS).exists():
        print(f"Building the store of {members:,} members", file=sys.stderr)
        for outdated in KEPT.glob(f"{members}-*"):
            shutil.rmtree(outdated)
        kept.mkdir(parents=True)
        (kept / FACTS).write_text(json.dumps(build(kept, members, seed)))
    shutil.copytree(kept, target)
    return json.loads((kept / FACTS).read_text())
