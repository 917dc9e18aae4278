"""The whole public API for plugins. docs/plugins.md describes each name.

Nothing here imports peewee, which must wait until gevent has patched the process.
"""

from oyunhane.kernel import aliases as _aliases  # noqa: F401
from oyunhane.kernel.accounts.user import Email, PartialUser, Password, User
from oyunhane.kernel.clock import Clock, Job
from oyunhane.kernel.config import Theme, check_secret
from oyunhane.kernel.contract.bots import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.kernel.contract.clocks import BankClock, Turn, TurnClock, Viewer
from oyunhane.kernel.contract.documented import GameView, documented_as
from oyunhane.kernel.contract.events import Event, WithEvents
from oyunhane.kernel.contract.game import Action, Export, Game, GameSettings, Transcript
from oyunhane.kernel.contract.options import (
    TableOptions,
    Terms,
    WithDrawOffers,
    WithOptions,
    WithPlayerCounts,
)
from oyunhane.kernel.contract.players import WithElimination, WithSides
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.decoding import Snowflake, matching
from oyunhane.kernel.errors import (
    FEATURE_DISABLED,
    NOT_ELIGIBLE,
    ApiError,
    ErrorCode,
    StartError,
    Unavailable,
    invalid,
)
from oyunhane.kernel.hookspecs import hookimpl, hookspec
from oyunhane.kernel.host import Host
from oyunhane.kernel.names import folded, is_blank
from oyunhane.kernel.store.protocols import AddressedFanout, Schema, Storage
from oyunhane.kernel.store.watermark import Watermark
from oyunhane.kernel.tables.records import GameRecord
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Table
from oyunhane.kernel.tables.terms import TablePlan, TableRequest
from oyunhane.kernel.tables.venue import FollowedVenue, Update, Venue
from oyunhane.kernel.timestamps import timestamp
from oyunhane.kernel.voice.objects import Summary
from oyunhane.kernel.wire.declarations import Bucket, Content, Peer, Request, op, route, socket
from oyunhane.kernel.wire.limits import ADMIN

__all__ = [
    "ADMIN",
    "FEATURE_DISABLED",
    "NOT_ELIGIBLE",
    "Action",
    "AddressedFanout",
    "ApiError",
    "BankClock",
    "BotLevel",
    "BotTurn",
    "Bucket",
    "Clock",
    "Content",
    "Email",
    "ErrorCode",
    "Event",
    "Export",
    "FollowedVenue",
    "Game",
    "GameRecord",
    "GameSettings",
    "GameView",
    "Host",
    "Job",
    "Level",
    "PartialUser",
    "Password",
    "Peer",
    "Player",
    "Request",
    "Result",
    "RuleViolation",
    "Schema",
    "Snapshot",
    "Snowflake",
    "StartError",
    "Step",
    "Storage",
    "Summary",
    "Table",
    "TableOptions",
    "TablePlan",
    "TableRequest",
    "Terms",
    "Theme",
    "Transcript",
    "Turn",
    "TurnClock",
    "Unavailable",
    "Update",
    "User",
    "Venue",
    "Viewer",
    "Watermark",
    "WithBotLevels",
    "WithDrawOffers",
    "WithElimination",
    "WithEvents",
    "WithOptions",
    "WithPlayerCounts",
    "WithSides",
    "check_secret",
    "documented_as",
    "folded",
    "hookimpl",
    "hookspec",
    "invalid",
    "is_blank",
    "matching",
    "op",
    "route",
    "socket",
    "timestamp",
]
