"""For each route, a state of the server in which a generated request to it can succeed."""

from base64 import urlsafe_b64encode
from functools import cached_property

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from oyunhane.plugins.members.approval.models import JoinRequestRow
from tests.plugins.ranking.harness import ADULT
from tests.system.member_scenes import MemberScenes
from tests.system.sign_in_scenes import SignInScenes
from tests.system.tournament_scenes import TournamentScenes

PASSWORD = "a real password"
RESIGN = {"type": "resign"}


class Scene(MemberScenes, SignInScenes, TournamentScenes):
    """An owner with a finished game and one in play. `values` name it all, for `caller` to send.

    A route that needs more has a method of the same name as its operation ID.
    """

    def __init__(self, world, smtp, operation):
        self.world, self.smtp = world, smtp
        self.room = room = world.room()
        self.owner, self.member = owner, member = room.owner, room.enter()
        self.play()
        self.table = room.play("chess", [owner, member])
        self.caller = world.admin if "/admin/" in operation.path else owner
        self.values = {
            "guild_id": room.guild,
            "channel_id": room.channel,
            "target_id": room.guild,
            "user_id": member.id,
            "owner_id": member.id,
            "role_id": room.give_role(member, 0),
            "replay_id": world.host.archive.of_player(owner.id, None, 1)[0].id,
            "connection_id": owner.connection,
            "code": room.invite,
            "invite_code": room.invite,
            "slot": "T01",
            "position": 3,
            "version": self.table.summary()["version"],
            "game": "chess",
            "kind": "chess",
            "room_theme": "kahvehane",
            "password": PASSWORD,
            "reason": "Spam",
        }
        self.arrange = getattr(self, operation.definition.raw["operationId"], None)
        if self.arrange:
            self.values |= self.arrange() or {}

    def fill(self, case):
        """Put real values in place of generated ones."""
        # The document has these as optional, but most callers need them.
        if isinstance(case.body, dict) and "action" in case.body:
            case.body["version"] = None
        if case.operation.label == "POST /v1/tournaments" and isinstance(case.body, dict):
            case.body["guild_id"] = None
        if case.operation.path.endswith("{provider}/finish") and isinstance(case.body, dict):
            case.body["iss"] = None
        if any(parameter.name == "connection_id" for parameter in case.operation.query):
            case.query = {**(case.query or {}), "connection_id": None}
        for part in (case.path_parameters, case.query, case.body):
            if isinstance(part, dict):
                part.update({name: self.values[name] for name in part.keys() & self.values})

    def play(self, **terms):
        table = self.room.play("chess", [self.owner, self.member], **terms)
        table.move()
        return table.act(self.member, RESIGN).ok()

    def end_game(self):
        self.table.act(self.member, RESIGN).ok()

    def open_lobby(self, **terms):
        self.end_game()
        self.table.open(self.owner, "okey", **terms).ok()

    def call_as(self, person):
        self.caller = person
        return {"connection_id": person.connection}

    @cached_property
    def email(self):
        """The member's address, which they add along with a password."""
        email = f"{self.member.id}@example.com"
        self.member.patch("/users/@me", {"email": email, "password": PASSWORD}).ok()
        return email

    def mailed_token(self, email):
        self.world.advance(1)
        return {"token": [mail for mail in self.smtp.mails if mail.to == [email]][-1].token}

    # Accounts

    def login(self):
        return {"email": self.email}

    def delete_me(self):
        self.call_as(self.room.member())

    def leave_guild(self):
        self.call_as(self.member)

    def mail_verify(self):
        return self.mailed_token(self.email)

    def mail_resend(self):
        self.call_as(self.room.member(email=f"{self.owner.id}@example.com"))

    def mail_reset(self):
        self.mail_verify()
        self.world.stranger.post("/auth/forgot", {"email": self.email}).ok()
        return self.mailed_token(self.email)

    def members_admit_newcomer(self):
        """This site is open, so the request is written as a site with approval would leave it."""
        request = {"user_id": int(self.member.id), "state": "waiting", "since": 0}
        JoinRequestRow.insert(**request).execute(self.world.host.database)

    members_refuse_newcomer = members_admit_newcomer

    def members_get_terms(self):
        due = self.owner.get("/users/@me/agreements").ok()["due"]
        return {**due, "version": due["terms"]}

    members_get_privacy = members_agree = members_get_terms

    def members_introduce_me(self):
        self.members_admit_newcomer()
        self.call_as(self.member)
        return {"about": "A neighbour"}

    # Tables

    def open_table(self):
        self.end_game()

    def join_table(self):
        self.open_lobby()
        return self.call_as(self.member)

    def seat_bot(self):
        self.open_lobby()

    def remove_bot(self):
        self.open_lobby()
        self.owner.put(f"{self.table.path}/bots/3").ok()

    def remove_player(self):
        self.open_lobby(casual=True)
        self.table.join(self.member, 3).ok()

    def lift_reservation(self):
        self.open_lobby(reserved={"3": self.member.id})

    def watch_table(self):
        return self.call_as(self.room.enter())

    def take_seat(self):
        return self.call_as(self.room.enter()) | {"seat": "seat_B_04"}

    def act(self):
        self.call_as(self.table.mover())
        return {"action": self.table.legal(self.caller)["actions"][0]}

    def ranking_get_my_league_movement(self):
        self.end_game()
        for person in (self.owner, self.member):
            eligible = {"verified": True, "date_of_birth": ADULT}
            self.world.admin.patch(f"/admin/users/{person.id}", eligible).ok()
        return {"game_id": self.play(ranked=True)["game_id"]}

    # Friends

    def friends_make_challenge(self):
        self.owner.put(f"/users/@me/friends/{self.member.id}").ok()
        self.member.put(f"/users/@me/friends/{self.owner.id}").ok()
        return {"user_ids": [self.member.id], "table": {"game": "chess", "speed": "normal"}}

    def friends_close_challenge(self):
        challenge = self.owner.post("/challenges", self.friends_make_challenge()).ok()
        return {"challenge_id": challenge["id"]}

    # Chat

    def chat_delete_message(self):
        message = self.member.post(f"{self.room.path}/messages", {"content": "Selam"}).ok()
        return {"message_id": message["id"]}

    chat_mark_read = chat_delete_message

    def chat_create_message(self):
        return {"content": "Selam"}

    def chat_unblock(self):
        self.owner.put(f"/users/@me/blocks/{self.member.id}").ok()

    # Staff

    def admin_make_reset_link(self):
        return {"email": self.email}

    def admin_use_reset_link(self):
        self.admin_make_reset_link()
        link = self.world.admin.post(f"/admin/users/{self.member.id}/reset-link").ok()
        return {"token": link["token"]}

    def admin_resolve_report(self):
        self.owner.post("/reports", {"user_id": self.member.id, "reason": "Spam"}).ok()
        reports = self.world.admin.get(f"/admin/reports?user_id={self.member.id}").ok()["reports"]
        return {"report_id": reports[0]["id"]}

    def fairplay_get_signs(self):
        self.admin_resolve_report()

    def lobby_join_hall(self):
        return {"channel_id": self.owner.get("/lobby").ok()["halls"][0]["channel_id"]}

    def lobby_join_queue(self):
        self.caller = self.room.enter()

    def metrics_scrape(self):
        self.caller = self.world.admin

    # The page's files

    def web_get_page_file(self):
        return {"name": "api.js"}

    def web_get_words(self):
        return {"tag": "ne"}

    def web_get_board_file(self):
        return {"name": "board.js"}

    def web_get_plugin_file(self):
        return {"plugin": "ranking", "name": "page.js"}

    def notifications_put_push_subscription(self):
        # No notification follows, so nothing is sent.
        point = ec.generate_private_key(ec.SECP256R1()).public_key()
        raw = point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_b64encode(raw).decode(), "auth": "A" * 22}
        [host] = self.world.config["plugins"]["notifications"]["push_hosts"]
        return {"endpoint": f"https://{host}/phone", "keys": keys}

    def notifications_pin_announcement(self):
        return {"text": "Çay hazır", "until": "2099-01-01T00:00:00Z"}
