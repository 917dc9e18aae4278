"""The scenes for devices, passkeys and identities."""

from tests.plugins.members.authenticator import Authenticator
from tests.plugins.oidc.provider import OidcProvider, arrival, ticket


class SignInScenes:
    def passkey_of(self, person):
        phone = Authenticator(self.world.host.public_url)
        phone.add_to(person).ok()
        return phone

    def newcomer_at_provider(self):
        """A login that no account has."""
        issuer = self.world.config["plugins"]["oidc"]["providers"]["club"]["issuer"]
        OidcProvider(issuer).steer(now=self.world.clock.now())
        return self.member.id

    def remove_device(self):
        self.call_as(self.member)
        return {"device_id": self.member.get("/users/@me/devices").ok()["current"]}

    def remove_way_in(self):
        for _ in range(2):
            self.passkey_of(self.owner)
        return {"way_id": self.owner.get("/users/@me/ways-in").ok()["ways"][0]["id"]}

    def members_add_passkey(self):
        return Authenticator(self.world.host.public_url).creation(self.owner)

    def members_passkey_login(self):
        return self.passkey_of(self.owner).assertion(self.world.stranger)

    def oidc_begin(self):
        return {"provider": "club"}

    def oidc_finish(self):
        return {"provider": "club", **arrival(self.world, self.newcomer_at_provider())}

    def oidc_register(self):
        return ticket(self.world, self.newcomer_at_provider())

    def oidc_add_identity(self):
        return self.oidc_register()

    def oidc_login(self):
        self.owner.post("/users/@me/identities", self.oidc_register()).ok()
        return self.oidc_register()
