"""The config section. A bad URL is refused here, as a driver's own error can quote a password."""

import re
from collections.abc import Callable
from typing import Annotated
from urllib.parse import urlsplit

import psycopg
import redis
from msgspec import Meta, Struct
from psycopg.conninfo import conninfo_to_dict


class Settings(Struct, frozen=True):
    database_url: str = ""
    redis_url: str = ""
    database_connections: Annotated[int, Meta(ge=2, le=1_000)] = 8

    def __post_init__(self) -> None:
        _check(
            "database_url", self.database_url, _is_postgres, "postgresql://USER:PASSWORD@HOST/DB"
        )
        _check("redis_url", self.redis_url, _is_redis, "redis://:PASSWORD@HOST:6379/0")


def _check(key: str, url: str, is_valid: Callable[[str], bool], form: str) -> None:
    if not url:
        raise ValueError(f"set {key}, or the variable OYUNHANE_CLUSTER_{key.upper()}")
    try:
        # After a stray @, / or #, part of the password would be taken for the host's name.
        valid = url.count("@") == min(1, urlsplit(url).netloc.count("@")) and is_valid(url)
    except (ValueError, TypeError, psycopg.Error, redis.RedisError):
        valid = False
    if not valid:
        raise ValueError(f"{key} must be like {form}, with the password percent-encoded")


def _is_postgres(url: str) -> bool:
    ports = str(conninfo_to_dict(url).get("port", ""))
    return url.startswith(("postgresql://", "postgres://")) and bool(re.fullmatch(r"[\d,]*", ports))


def _is_redis(url: str) -> bool:
    redis.ConnectionPool.from_url(url).make_connection()  # This opens no socket.
    return True
