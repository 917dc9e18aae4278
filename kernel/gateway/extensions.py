"""The ops and dispatches that plugins add to the gateway."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, get_type_hints

from msgspec import Struct, defstruct

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.errors import UNKNOWN_USER, StartError
from oyunhane.kernel.gateway import frames
from oyunhane.kernel.guilds.guild import Viewers
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.sessions import Session, Sessions, event
from oyunhane.kernel.subscribers import Audience, Delivery, Subscribers
from oyunhane.kernel.wire.declarations import Op, declared
from oyunhane.kernel.wire.limits import ACCOUNT, Limits

FIRST_PLUGIN_OP = 64


class OpHandler(Struct, frozen=True):
    declaration: Op
    frame: type[Struct]
    function: Callable[..., object]
    parameters: Collection[str]


class Extensions:
    """`ops` is by number. `dispatches` has the type of every dispatch by name, the kernel's too."""

    def __init__(
        self,
        sessions: Sessions,
        subscribers: Subscribers,
        guilds: Guilds,
        accounts: Accounts,
        limits: Limits,
    ) -> None:
        self._subscribers = subscribers
        self._guilds = guilds
        self.ops: dict[int, OpHandler] = {}
        self.dispatches: dict[str, Any] = dict(frames.DISPATCHES)
        self._sessions = sessions
        self._accounts = accounts
        self._limits = limits

    def add_dispatches(self, plugin: str, types: Mapping[str, Any]) -> None:
        for name in types.keys() & self.dispatches.keys():
            raise StartError(f"the plugin {plugin!r} declares the dispatch {name}, which is taken")
        self.dispatches.update(types)

    def add_ops(self, plugin: str, resources: Iterable[object]) -> None:
        for declaration, function in declared(*resources):
            if isinstance(declaration, Op):
                self._add_op(plugin, declaration, function)

    def dispatch(self, user_ids: Collection[str], name: str, data: Any) -> None:
        self._check_declared(name)
        self._sessions.dispatch(dict.fromkeys(user_ids), name, data)

    def dispatch_to_viewers(
        self, channel_id: str, name: str, data: Any, but: Collection[str] = ()
    ) -> None:
        self._check_declared(name)
        guild = self._guilds.of_channel(channel_id)
        if guild and (viewers := Viewers.of(guild, channel_id)):
            audience = Audience(guild.id, among=(viewers,), but=tuple(but))
            self._subscribers.dispatch(Delivery(audience, [event(name, data)]))

    def handle(self, session: Session, frame: Any) -> None:
        """Charge an op's bucket and call its handler."""
        handler, user_id = self.ops[frame.__struct_config__.tag], session.user_id
        self._limits.spend((ACCOUNT, user_id), (handler.declaration.bucket, user_id))
        user = self._accounts.get(user_id)
        if user is None:
            raise UNKNOWN_USER()
        offered = {"user": user, "body": getattr(frame, "d", None)}
        handler.function(**{name: offered[name] for name in handler.parameters})

    def _check_declared(self, name: str) -> None:
        if name not in self.dispatches or name in frames.DISPATCHES:
            raise ValueError(f"no plugin's `dispatches` hook declares {name}")

    def _add_op(self, plugin: str, declaration: Op, function: Callable[..., object]) -> None:
        number, types = declaration.number, get_type_hints(function, include_extras=True)
        if number < FIRST_PLUGIN_OP or number in self.ops:
            raise StartError(
                f"the plugin {plugin!r} declares op {number}, which is taken; "
                "choose another from 1000 up"
            )
        name = "".join(part.title() for part in (plugin, *function.__name__.split("_")))
        frame = defstruct(
            name,
            [("d", types["body"])] if "body" in types else [],
            bases=(frames.Frame,),
            tag=number,
            namespace={"__doc__": function.__doc__},
        )
        self.ops[number] = OpHandler(declaration, frame, function, types.keys() & {"user", "body"})
