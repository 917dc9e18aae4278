"""Settings of PostgreSQL and Redis under which a cluster can lose something."""

import re
from collections.abc import Iterator

from psycopg.conninfo import conninfo_to_dict

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.pipeline import RedisPipeline
from oyunhane.plugins.cluster.postgres import Postgres

# `reset_val` is what a session began with, before it set anything itself.
SETTINGS = """SELECT name, setting, reset_val FROM pg_settings WHERE name IN
    ('fsync', 'full_page_writes', 'synchronous_commit', 'synchronous_standby_names')"""


def postgres_notes(database: Postgres, url: str) -> Iterator[str]:
    rows = database.execute_sql(SETTINGS).fetchall()
    ours = {name: value for name, value, _ in rows}
    default = {name: value for name, _, value in rows}
    for name in ("fsync", "full_page_writes"):
        if ours[name] == "off":
            yield f"PostgreSQL has {name} = off, so a power cut can corrupt the store. Turn it on."

    commit, has_standby = ours["synchronous_commit"], ours["synchronous_standby_names"]
    if commit == "off" or (commit == "local" and has_standby):
        yield (
            f"database_url sets synchronous_commit = {commit}, so a crash or a failover can lose"
            " acknowledged moves. Remove that option."
        )
    elif default["synchronous_commit"] == "off":
        yield "PostgreSQL has synchronous_commit = off. Oyunhane turns it on for its own sessions."
    if "," in str(conninfo_to_dict(url).get("host")) and not has_standby:
        yield (
            "database_url names several hosts, but PostgreSQL has no synchronous_standby_names,"
            " so a failover can lose acknowledged moves. Name the standby there."
        )


def redis_notes(pipeline: RedisPipeline) -> Iterator[str]:
    try:
        # Hosted servers often have no CONFIG command, but they do have INFO.
        found = re.search(r"maxmemory_policy:(\S+)", pipeline.run("INFO", "memory").decode())
    except Unavailable as error:
        yield f"Redis's maxmemory-policy must be noeviction, and could not be read. {error}"
        return
    if found and found[1] != "noeviction":
        yield (
            f"Redis has maxmemory-policy {found[1]}, so when it is full it silently drops voice"
            " connections, rate limits and who hears what. Set it to noeviction."
        )
