"""The teahouse's HTTP API."""

import peewee
from msgspec import Struct

from oyunhane.kernel import (
    ADMIN,
    FEATURE_DISABLED,
    ApiError,
    Bucket,
    Content,
    Email,
    ErrorCode,
    Host,
    PartialUser,
    Password,
    Request,
    Result,
    Snowflake,
    Unavailable,
    User,
    invalid,
    route,
    timestamp,
)
from teahouse.venue import COLD_MS, NAME, Booth, describe, note

BOOTH = "/v1/teahouse/booths/{name}"
USE = Bucket("teahouse:use::name", 100, 10)
READ = Bucket("teahouse:read", 100, 10)
TEAS = Bucket("teahouse:teas", 2, 86_400)
UNKNOWN_BOOTH = ErrorCode(status=404, code="UNKNOWN_BOOTH", message="There is no such booth.")


class Order(peewee.Model):
    user_id = peewee.TextField()
    sugar = peewee.IntegerField(default=0)

    class Meta:
        table_name = "orders"


class Paid(peewee.Model):
    game_id = peewee.TextField(primary_key=True)


class Sugar(Struct):
    sugar: int = 0


class Change(Struct):
    do: str


class Rescue(Struct):
    email: Email
    password: Password


class Where(Struct):
    guild_id: Snowflake
    channel_id: Snowflake


class Routes:
    def __init__(self, host: Host, settings) -> None:
        self.host = host
        self.settings = settings

    @route(method="POST", path=BOOTH, bucket=USE, credential="user", status=201)
    def open(self, user: User, name: str) -> dict:
        """Open a booth, and sit down in it."""

        def sit(step):
            step.seat(position=step.free_positions()[0], player_id=user.id)
            step.schedule(name="cold_tea", at=step.now + COLD_MS + step.rng.randrange(10))

        opened = self.host.tables.open(
            venue=NAME,
            location=name,
            kind="sticks",
            speed="normal",
            handler=sit,
            venue_data=Booth(owner=user.id),
            ranked=False,
        )
        return describe(opened, user.id)

    @route("GET", BOOTH, USE, errors=[UNKNOWN_BOOTH], etag=True)
    def read(self, user: User, name: str, request: Request) -> dict:
        """A booth."""
        snapshot = self.host.tables.get(venue=NAME, location=name)
        if snapshot is None:
            raise UNKNOWN_BOOTH()
        request.revalidate(tag=f"v{snapshot.table.version}")
        return describe(snapshot, user.id)

    @route("PATCH", BOOTH, USE)
    def change(self, user: User, name: str, body: Change) -> dict:
        """Do one of the things that a guest can do."""

        def start(step):
            step.unschedule("cold_tea")
            step.start()

        handlers = {
            "sit": lambda step: step.seat(step.free_positions()[0], user.id),
            "bot": lambda step: step.seat_bot(position=3),
            "stand": lambda step: step.unseat(position=step.table.player(user.id).position),
            "start": start,
            "reopen": lambda step: step.reopen(),
            "ring": lambda step: note(step, "last orders"),
            "close": lambda step: step.close(),
        }
        if body.do not in handlers:
            raise invalid(path="do", message="Nobody does that here")
        snapshot = self.host.tables.change(venue=NAME, location=name, handler=handlers[body.do])
        return describe(snapshot, user.id) if snapshot else {}

    @route("DELETE", BOOTH, USE)
    def agree_draw(self, name: str) -> None:
        """End a booth's game as a draw."""
        table = self.host.tables.get(NAME, name).table
        self.host.tables.end(table=table, result=Result.draw(reason="agreed"))

    @route("GET", "/v1/teahouse/booths", READ)
    def booths(self, user: User) -> dict:
        """The booths that are open, and the caller's."""
        tables = self.host.tables
        return {
            "open": tables.locations(venue=NAME, statuses=("lobby", "playing"), prefix=""),
            "mine": tables.location_of(venue=NAME, player_id=user.id),
            "playing": tables.count().get((NAME, "sticks", "playing"), 0),
        }

    @route("POST", "/v1/teahouse/tickets", READ)
    def ticket(self, user: User) -> str:
        """A ticket for the socket."""
        ticket = str(self.host.rng.getrandbits(64))
        self.host.scratch.put(key=f"ticket:{ticket}", value=user.id, ttl_ms=60_000)
        return ticket

    @route("POST", "/v1/teahouse/orders", READ)
    def order(self, user: User, body: Sugar) -> list[int]:
        """Order a tea, and get the sugar of all of one's teas."""
        host, charge = self.host, (TEAS, user.id)
        if not user.settings.get("drinks_tea", True):
            raise FEATURE_DISABLED()
        host.limits.spend(charge)
        try:
            if body.sugar > self.settings.most_sugar:
                raise invalid("sugar", "Too sweet")
        except ApiError:
            host.limits.refund(charge)
            raise
        with host.database.atomic():
            Order.insert(user_id=user.id, sugar=body.sugar).execute(host.database)
        own = Order.select().where(Order.user_id == user.id).order_by(Order.id)
        return [order.sugar for order in own.execute(host.database)]

    @route("GET", "/v1/teahouse/kettle", READ, credential="none")
    def kettle(self, request: Request) -> Content:
        """Who is asking."""
        if request.header(name="X-Kettle") == "broken":
            raise Unavailable("the kettle is broken")
        text = f"{request.address} {request.base_url} {timestamp(at=0)}"
        return Content(media_type="text/plain", data=text.encode(), headers={"X-Tea": "black"})

    @route("GET", "/v1/teahouse/last-game", READ)
    def last_game(self, user: User) -> dict:
        """The caller's latest game."""
        archive = self.host.archive
        [latest] = archive.of_player(player_id=user.id, before=None, limit=1)
        record = archive.get(game_id=latest.id)
        fields = "id venue labels kind speed ranked started_at ended_at result ended_by"
        export = archive.export(record=record, names={1: "one", 3: "three"})
        frames = archive.frames(game_id=record.id, offset=0, limit=100)
        return {
            **{field: getattr(record, field) for field in fields.split()},
            "players": [[p.position, p.id, p.bot, p.place, p.turns] for p in record.players],
            "frames": [[frame.at, frame.position, frame.view] for frame in frames],
            "export": export and [export.extension, export.media_type, export.text],
        }

    @route("GET", "/v1/teahouse/company", READ)
    def company(self, user: User, query: Where) -> list[PartialUser]:
        """The members of a guild, for someone who can see one of its channels."""
        guilds = self.host.guilds
        if not guilds.can_view(user_id=user.id, channel_id=query.channel_id):
            return []
        users = self.host.accounts.get_many(user_ids=guilds.members(guild_id=query.guild_id))
        return [users[id_].partial() for id_ in sorted(users)]

    @route("POST", "/v1/admin/teahouse/rescue", ADMIN, credential="admin")
    def rescue(self, body: Rescue) -> dict:
        """Verify an account, and give it a new password."""
        accounts = self.host.accounts
        user_id = accounts.by_email(email=body.email).id
        accounts.verify(user_id=user_id, email=body.email)
        accounts.reset_password(user_id=user_id, password=body.password)
        user = accounts.get(user_id=user_id)
        fields = "id username global_name email verified account_limited date_of_birth created_at"
        return {field: getattr(user, field) for field in fields.split()}

    @route("GET", "/v1/admin/teahouse", ADMIN, credential="admin")
    def report(self) -> dict:
        """What the hooks have heard, and what the host says of itself."""
        host = self.host
        host.clock.pause()
        unpaid = [record for record in host.archive.ended_after(0, "", 10) if record.ranked]
        return {
            "heard": {
                key.removeprefix("heard:"): host.scratch.get(key=key, kind=list[str])
                for key in host.scratch.keys(prefix="heard:")
            },
            "unpaid": [record.kind for record in unpaid],
            "alive": host.node.id in host.node.alive(),
            "pile": host.games["sticks"].settings.pile,
            "plugins": list(host.plugins),
            "models": len(host.schemas["teahouse"].models),
            "public_url": host.public_url,
            "embedded_file": host.embedded_file.name,
            "ranked": host.ranked_switch(),
            "sockets": host.count_sockets()["/teahouse/ws"],
            "documented": "asyncapi" in host.asyncapi("/teahouse/ws"),
            "scaled": host.limits.scaled(limit=2),
            "threaded": host.clock.in_thread(work=lambda: 6 * 7),
        }
