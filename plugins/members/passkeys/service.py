"""Adding a passkey, and signing in with one."""

from functools import partial
from typing import Any

from msgspec import to_builtins
from urllib3.util import parse_url

from oyunhane.kernel import (
    FEATURE_DISABLED,
    Bucket,
    ErrorCode,
    Host,
    Request,
    SignedIn,
    User,
    WayIn,
    route,
    timestamp,
)
from oyunhane.plugins.members.extra import from_extra
from oyunhane.plugins.members.part import Part
from oyunhane.plugins.members.passkeys import wire
from oyunhane.plugins.members.passkeys.challenges import (
    NO_PASSKEYS,
    UNKNOWN_CHALLENGE,
    Challenges,
)
from oyunhane.plugins.members.passkeys.models import PasskeyRow as Row
from oyunhane.plugins.members.passkeys.wire import REFUSED

MAX_PASSKEYS = 20

UNKNOWN_PASSKEY = ErrorCode(404, "UNKNOWN_PASSKEY", "No account here has this passkey.")
TOO_MANY = ErrorCode(400, "TOO_MANY_PASSKEYS", f"An account has at most {MAX_PASSKEYS} passkeys.")
ADD = Bucket("members:passkey:add", 10, 60)
SIGN_IN = Bucket("members:passkey:login", 120, 60)


class Passkeys(Part):
    def __init__(self, host: Host) -> None:
        self._host = host
        self._challenges = Challenges(host)

    @route(
        "POST",
        "/v1/users/@me/passkeys/options",
        ADD,
        errors=[FEATURE_DISABLED, NO_PASSKEYS, TOO_MANY],
    )
    def begin_passkey(
        self, user: User, body: wire.PasskeyRequest, request: Request
    ) -> wire.PasskeyOptions:
        """Options for making a passkey. This needs the password if there is one."""
        with from_extra():
            from oyunhane.plugins.members.passkeys.ceremonies import creation_options
        self._host.accounts.confirm(user, body.current_password)
        held = [row.id for row in self._with_room(user)]
        challenge = self._challenges.make(request, user.id)
        return wire.PasskeyOptions(creation_options(challenge, user, held))

    @route(
        "POST",
        "/v1/users/@me/passkeys",
        ADD,
        errors=[FEATURE_DISABLED, UNKNOWN_CHALLENGE, REFUSED, TOO_MANY],
    )
    def add_passkey(self, user: User, body: wire.NewPasskey) -> None:
        """Store the passkey that a browser has made. It is listed among the ways in."""
        with from_extra():
            from oyunhane.plugins.members.passkeys.ceremonies import check_creation
        host, challenge = self._host, self._challenges.spend(body.challenge, user.id)
        id_, public_key, count = check_creation(challenge, to_builtins(body.credential))
        insert = Row.insert(
            id=id_,
            user_id=user.id,
            host=challenge.host,
            public_key=public_key,
            sign_count=count,
            name=body.name,
            created_at=host.clock.now(),
        )
        with host.accounts.confirmed(user, body.current_password):
            self._with_room(user)
            if not insert.on_conflict_ignore().as_rowcount().execute(host.database):
                raise REFUSED("This passkey is in use already.")

    @route(
        "POST",
        "/v1/auth/passkey/options",
        SIGN_IN,
        credential="none",
        errors=[FEATURE_DISABLED, NO_PASSKEYS],
    )
    def begin_passkey_login(self, request: Request) -> wire.PasskeyOptions:
        """Options for signing in. The browser offers whichever passkeys it has for the site."""
        with from_extra():
            from oyunhane.plugins.members.passkeys.ceremonies import request_options
        return wire.PasskeyOptions(request_options(self._challenges.make(request, None)))

    @route(
        "POST",
        "/v1/auth/passkey",
        SIGN_IN,
        credential="none",
        errors=[FEATURE_DISABLED, UNKNOWN_CHALLENGE, REFUSED, UNKNOWN_PASSKEY],
    )
    def passkey_login(self, body: wire.PasskeyAnswer, request: Request) -> SignedIn:
        """Get a new token for the account whose passkey has signed the challenge."""
        with from_extra():
            from oyunhane.plugins.members.passkeys.ceremonies import check_signature
        host, challenge = self._host, self._challenges.spend(body.challenge, None)
        same = Row.id == body.credential.id, Row.host == challenge.host
        row = Row.select().where(*same).first(host.database)
        user = row and host.accounts.get(row.user_id)
        if not user:
            raise UNKNOWN_PASSKEY()
        credential = to_builtins(body.credential)
        count = check_signature(challenge, credential, row.public_key, row.sign_count)
        used = Row.update(sign_count=count, used_at=host.clock.now())
        if not used.where(*same).execute(host.database):  # It was removed meanwhile.
            raise UNKNOWN_PASSKEY()
        return host.entrance.sign_in(user, request)

    def ways_in(self, user: User) -> list[WayIn]:
        here = parse_url(self._host.public_url).host if self._host.has_public_url else None
        return [
            WayIn(
                "passkey",
                row.id,
                row.name,
                row.created_at,
                partial(self._delete, Row.id == row.id),
                works=here in (None, row.host),
            )
            for row in self._of(user)
        ]

    def export(self, user: User) -> dict[str, Any]:
        passkeys = [
            {
                "name": row.name,
                "host": row.host,
                "created_at": timestamp(row.created_at),
                "used_at": row.used_at and timestamp(row.used_at),
            }
            for row in self._of(user)
        ]
        return {"passkeys": passkeys}

    def forget(self, user_id: str) -> None:
        self._delete(Row.user_id == user_id)

    def _of(self, user: User) -> list[Any]:
        rows = Row.select().where(Row.user_id == user.id).order_by(Row.created_at, Row.id)
        return list(rows.execute(self._host.database))

    def _with_room(self, user: User) -> list[Any]:
        """The account's passkeys. Raises if it can have no more."""
        if len(held := self._of(user)) >= MAX_PASSKEYS:
            raise TOO_MANY()
        return held

    def _delete(self, condition: Any) -> None:
        Row.delete().where(condition).execute(self._host.database)
