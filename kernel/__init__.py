"""The whole public API for plugins. What docs/plugins.md and docs/reference.md show is promised.

Nothing here imports peewee, which must wait until gevent has patched the process.
"""

from oyunhane.kernel.accounts.credentials import PasswordAttempt, WayIn
from oyunhane.kernel.accounts.user import Email, OwnUser, PartialUser, Password, User
from oyunhane.kernel.clock import Clock, Job
from oyunhane.kernel.config import Theme, check_secret
from oyunhane.kernel.contract.bots import BotLevel, BotTurn, Decision, Level, WithBotLevels
from oyunhane.kernel.contract.clocks import BankClock, Turn, TurnClock, Viewer
from oyunhane.kernel.contract.documented import DOCUMENTED_AS, GameAction, GameView, documented_as
from oyunhane.kernel.contract.events import Event, WithEvents
from oyunhane.kernel.contract.expiry import expire_through
from oyunhane.kernel.contract.game import (
    Action,
    Export,
    Game,
    GameSettings,
    OffTurnAction,
    Transcript,
)
from oyunhane.kernel.contract.options import (
    TableOptions,
    Terms,
    WithDrawOffers,
    WithFirst,
    WithOptions,
    WithPlayerCounts,
    WithTakebacks,
)
from oyunhane.kernel.contract.players import WithElimination, WithSides
from oyunhane.kernel.contract.results import Result, RuleViolation, Standing, WithStanding
from oyunhane.kernel.contract.values import Effort, Judgement, ValueScale, WithValues, timeless_view
from oyunhane.kernel.decoding import Snowflake, given, matching
from oyunhane.kernel.errors import (
    FEATURE_DISABLED,
    NOT_ELIGIBLE,
    UNKNOWN_USER,
    ApiError,
    ErrorCode,
    StartError,
    Unavailable,
    invalid,
)
from oyunhane.kernel.hookspecs import hookimpl, hookspec
from oyunhane.kernel.host import Host
from oyunhane.kernel.logs import log_to_stderr
from oyunhane.kernel.names import folded, is_blank
from oyunhane.kernel.store.addresses import Addresses
from oyunhane.kernel.store.backups import copy_store
from oyunhane.kernel.store.fixed_sql import run_sql
from oyunhane.kernel.store.protocols import AddressedFanout, Schema, Storage
from oyunhane.kernel.store.slices import in_slices
from oyunhane.kernel.store.watermark import Watermark
from oyunhane.kernel.tables.attendance import Attendance
from oyunhane.kernel.tables.bots import pooled_decision
from oyunhane.kernel.tables.delivery import Relay, StoredTables
from oyunhane.kernel.tables.records import Consumer, GameRecord
from oyunhane.kernel.tables.rules import TABLE_ACTIONS
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Table
from oyunhane.kernel.tables.terms import TablePlan, TableRequest
from oyunhane.kernel.tables.venue import FollowedVenue, Update, Venue
from oyunhane.kernel.timestamps import timestamp
from oyunhane.kernel.voice.objects import Summary
from oyunhane.kernel.wire.declarations import (
    Bucket,
    Content,
    Peer,
    Request,
    Route,
    Served,
    SocketRoute,
    compressed,
    op,
    route,
    socket,
    streamed,
)
from oyunhane.kernel.wire.limits import ADMIN
from oyunhane.kernel.wire.signing_in import REGISTRATION_CLOSED, Registration, SignedIn

__all__ = [
    "ADMIN",
    "DOCUMENTED_AS",
    "FEATURE_DISABLED",
    "NOT_ELIGIBLE",
    "REGISTRATION_CLOSED",
    "TABLE_ACTIONS",
    "UNKNOWN_USER",
    "Action",
    "AddressedFanout",
    "Addresses",
    "ApiError",
    "Attendance",
    "BankClock",
    "BotLevel",
    "BotTurn",
    "Bucket",
    "Clock",
    "Consumer",
    "Content",
    "Decision",
    "Effort",
    "Email",
    "ErrorCode",
    "Event",
    "Export",
    "FollowedVenue",
    "Game",
    "GameAction",
    "GameRecord",
    "GameSettings",
    "GameView",
    "Host",
    "Job",
    "Judgement",
    "Level",
    "OffTurnAction",
    "OwnUser",
    "PartialUser",
    "Password",
    "PasswordAttempt",
    "Peer",
    "Player",
    "Registration",
    "Relay",
    "Request",
    "Result",
    "Route",
    "RuleViolation",
    "Schema",
    "Served",
    "SignedIn",
    "Snapshot",
    "Snowflake",
    "SocketRoute",
    "Standing",
    "StartError",
    "Step",
    "Storage",
    "StoredTables",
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
    "ValueScale",
    "Venue",
    "Viewer",
    "Watermark",
    "WayIn",
    "WithBotLevels",
    "WithDrawOffers",
    "WithElimination",
    "WithEvents",
    "WithFirst",
    "WithOptions",
    "WithPlayerCounts",
    "WithSides",
    "WithStanding",
    "WithTakebacks",
    "WithValues",
    "check_secret",
    "compressed",
    "copy_store",
    "documented_as",
    "expire_through",
    "folded",
    "given",
    "hookimpl",
    "hookspec",
    "in_slices",
    "invalid",
    "is_blank",
    "log_to_stderr",
    "matching",
    "op",
    "pooled_decision",
    "route",
    "run_sql",
    "socket",
    "streamed",
    "timeless_view",
    "timestamp",
]
