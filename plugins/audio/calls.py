"""Calls in scratch. Members renew their place, so a call outlives the loss of scratch."""

from collections.abc import Callable, Collection

from msgspec import Struct, json
from msgspec.structs import replace

from oyunhane.kernel import ApiError, Bucket, Host, PartialUser
from oyunhane.plugins.audio.admission import Admission
from oyunhane.plugins.audio.relayed import without_addresses
from oyunhane.plugins.audio.settings import Settings
from oyunhane.plugins.audio.turn import ice_servers
from oyunhane.plugins.audio.wire import (
    CALL_FULL,
    MAX_PEERS,
    UNKNOWN_PEER,
    CallMembers,
    CallPeer,
    CallSignal,
    CallUpdate,
    JoinCall,
)

MEMBERSHIP_MS = 90_000
# Each arrival and each offer makes another browser open a connection and send signals of its own.
# Unlimited, they would push it past its own limits, and long signals would overflow its socket.
ARRIVALS = Bucket("audio:arrival", 10, 60)
DESCRIPTIONS = Bucket("audio:description", 10, 60)
SHORT_SIGNAL_BYTES = 500


class CallId(Struct, frozen=True):
    channel_id: str
    slot: str | None

    @property
    def key(self) -> str:
        return f"audio:call:{self.channel_id}:{self.slot or ''}"


class Member(Struct, frozen=True):
    """`blocks` holds the other members whom this one has blocked."""

    peer_id: str
    client_id: str
    until: int
    blocks: frozenset[str] = frozenset()


Members = dict[str, Member]


class Call(Struct, frozen=True):
    """`members` is by account ID."""

    revision: int = 0
    members: Members = {}

    def peers_of(self, user_id: str) -> Members:
        """The other members, apart from those with a block in either direction."""
        own = self.members.get(user_id)
        return {
            other_id: other
            for other_id, other in self.members.items()
            if own and other_id != user_id
            if other_id not in own.blocks and user_id not in other.blocks
        }


class Calls:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._scratch = host.scratch
        self._settings = settings
        self._admission = Admission(host, settings)

    def join(self, user_id: str, asked: JoinCall) -> None:
        """Also renews. An account is in one call, from one client."""
        call_id, previous = CallId(asked.channel_id, asked.slot), self._call_of(user_id)
        try:
            self._admission.check(user_id, call_id.channel_id, call_id.slot)
        except ApiError:
            self.review_member(user_id)
            raise
        present = self._read(call_id).members
        if user_id not in present or present[user_id].client_id != asked.client_id:
            self._host.limits.spend((ARRIVALS, user_id))
        if previous and previous != call_id:
            self._change(previous, lambda members: _without(members, user_id))
        until = self._host.clock.now() + MEMBERSHIP_MS
        new = Member(self._host.node.new_id(), asked.client_id, until)
        # A member who arrives between this read and the write is covered by the review below.
        blocks = {id_: self._admission.blocked_by(id_) for id_ in {*present, user_id}}

        def add(members: Members) -> Members:
            own = members.get(user_id)
            if own is None and len(members) >= MAX_PEERS:
                raise CALL_FULL()
            renewed = own and own.client_id == asked.client_id and replace(own, until=until)
            return _with_blocks({**members, user_id: renewed or new}, blocks)

        self._scratch.put(_member_key(user_id), call_id, MEMBERSHIP_MS)
        call = self._change(call_id, add, also_tell=user_id)
        if call.members.keys() - blocks.keys():
            self.review(call_id)

    def leave(self, user_id: str, client_id: str) -> None:
        def remove(members: Members) -> Members:
            is_own = user_id in members and members[user_id].client_id == client_id
            return _without(members, user_id) if is_own else members

        if call_id := self._call_of(user_id):
            self._change(call_id, remove)

    def pass_on(self, user_id: str, signal: CallSignal) -> None:
        call_id = self._call_of(user_id)
        call = self._read(call_id) if call_id else Call()
        receivers = [
            id_ for id_, p in call.peers_of(user_id).items() if p.peer_id == signal.peer_id
        ]
        if not call_id or not receivers:
            raise UNKNOWN_PEER()
        if signal.type == "offer" or len(json.encode(signal.data)) > SHORT_SIGNAL_BYTES:
            self._host.limits.spend((DESCRIPTIONS, f"{user_id}:{receivers[0]}"))
        signal = replace(signal, peer_id=call.members[user_id].peer_id)
        is_relayed = self._admission.is_relayed(call_id.channel_id)
        if sent := without_addresses(signal) if is_relayed else signal:
            self._host.dispatch(receivers, "CALL_SIGNAL", sent)

    def members(self, user_id: str, channel_id: str, slot: str | None) -> list[CallMembers]:
        """The room's call and this table's, if anyone is in them."""
        self._host.guilds.require_in(user_id, channel_id)
        call_ids = [CallId(channel_id, None)]
        if slot and user_id in self._admission.onlookers(channel_id, slot):
            call_ids.append(CallId(channel_id, slot))
        listed = [self._listed(call_id, self._read(call_id)) for call_id in call_ids]
        return [call for call in listed if call.users]

    def review_member(self, user_id: str) -> None:
        if call_id := self._call_of(user_id):
            self.review(call_id)

    def review(self, call_id: CallId) -> None:
        """Remove whoever may no longer be in a call, and apply the blocks among the rest."""
        present = self._read(call_id).members
        if not present:
            return
        barred = {id_: why for id_ in present if (why := self._refusal(id_, call_id))}
        apart = [id_ for id_, why in barred.items() if why.extras.get("reason") == "ranked"]
        blocks = {id_: self._admission.blocked_by(id_) for id_ in present}
        self._change(
            call_id, lambda members: _with_blocks(_without(members, *barred), blocks), apart=apart
        )

    def _refusal(self, user_id: str, call_id: CallId) -> ApiError | None:
        try:
            self._admission.check(user_id, call_id.channel_id, call_id.slot)
        except ApiError as refusal:
            return refusal
        return None

    def _call_of(self, user_id: str) -> CallId | None:
        return self._scratch.get(_member_key(user_id), CallId)

    def _read(self, call_id: CallId) -> Call:
        return self._scratch.get(call_id.key, Call) or Call()

    def _change(
        self,
        call_id: CallId,
        change: Callable[[Members], Members],
        also_tell: str | None = None,
        apart: Collection[str] = (),
    ) -> Call:
        """Write a change, and tell each account whose place or peers it changed."""
        now = self._host.clock.now()

        def changed(stored: Call | None) -> Call:
            call = stored or Call()
            live = {id_: member for id_, member in call.members.items() if member.until > now}
            # With the time in it, a revision still rises after scratch has been lost.
            return Call(max(call.revision + 1, now), change(live))

        stored, after = self._scratch.update(call_id.key, Call, changed, MEMBERSHIP_MS)
        assert after
        before = stored or Call()
        for user_id, member in (before.members | after.members).items():
            if user_id == also_tell or _peer_ids(before, user_id) != _peer_ids(after, user_id):
                gone = [id_ for id_ in before.peers_of(user_id) if id_ in apart]
                self._tell(user_id, member, call_id, after, gone)
        if before.members.keys() != after.members.keys():
            onlookers = self._admission.onlookers(call_id.channel_id, call_id.slot)
            self._host.dispatch(onlookers, "CALL_MEMBERS_UPDATE", self._listed(call_id, after))
        return after

    def _listed(self, call_id: CallId, call: Call) -> CallMembers:
        now = self._host.clock.now()
        users = self._users([id_ for id_, member in call.members.items() if member.until > now])
        return CallMembers(call_id.channel_id, call_id.slot, call.revision, users)

    def _users(self, user_ids: list[str]) -> list[PartialUser]:
        return [user.partial() for id_ in user_ids if (user := self._host.accounts.get(id_))]

    def _tell(
        self, user_id: str, member: Member, call_id: CallId, call: Call, apart: list[str]
    ) -> None:
        host, is_in = self._host, user_id in call.members
        peers = [
            CallPeer(peer.peer_id, user.partial())
            for id_, peer in call.peers_of(user_id).items()
            if (user := host.accounts.get(id_))
        ]
        update = CallUpdate(
            channel_id=call_id.channel_id,
            slot=call_id.slot,
            revision=call.revision,
            client_id=member.client_id,
            peer_id=member.peer_id if is_in else None,
            peers=peers,
            ice_servers=ice_servers(self._settings, user_id, host.clock.now()) if is_in else [],
            relay_only=self._admission.is_relayed(call_id.channel_id),
            apart=self._users(apart),
        )
        host.dispatch([user_id], "CALL_UPDATE", update)


def _member_key(user_id: str) -> str:
    return f"audio:member:{user_id}"


def _without(members: Members, *user_ids: str) -> Members:
    return {id_: member for id_, member in members.items() if id_ not in user_ids}


def _with_blocks(members: Members, blocks: dict[str, frozenset[str]]) -> Members:
    return {
        id_: replace(member, blocks=blocks.get(id_, member.blocks).intersection(members))
        for id_, member in members.items()
    }


def _peer_ids(call: Call, user_id: str) -> set[str]:
    """An account's own and those of its peers, or none if it is out."""
    own = [call.members[user_id]] if user_id in call.members else []
    return {member.peer_id for member in (*own, *call.peers_of(user_id).values())}
