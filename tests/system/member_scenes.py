"""The scenes of lists, sign-in links and joined accounts."""

from tests.plugins.members.club import imported, make_link, upload


class MemberScenes:
    def members_import_members(self):
        return upload(self.world.admin, b"Name\nCan Ak")

    def members_use_link(self):
        return {"token": make_link(self.world.admin, self.member.id).ok()["token"]}

    members_get_link_owner = members_use_link

    def members_make_device_link(self):
        self.caller = self.room.member()

    def members_join_guest(self):
        guest = self.world.person("guest")
        return {"user_id": imported(self.world, f"Member {guest.id}"), "guest_id": guest.id}
