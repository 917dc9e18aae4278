"""The fuzzer's scenes, and those for routes that it leaves out or reaches only after others.

A scene's `body` is sent in place of the simplest one.
"""

from tests.system import fuzz_scenes


class Scene(fuzz_scenes.Scene):
    def ranking_remove_badge(self):
        self.world.admin.post("/admin/badges", {"id": "cup", "icon": "cup.png"}).ok()
        return {"badge_id": "cup"}

    def ranking_remove_cosmetic(self):
        self.world.admin.post("/admin/cosmetics", {"id": "hat", "name": "Hat", "asset": "h"}).ok()
        return {"item_id": "hat"}

    def lobby_join_hall(self):
        self.call_as(self.world.person())
        halls = self.world.host.database.execute_sql("SELECT guild_id FROM lobby_guild")
        return {"channel_id": next(iter(self.world.host.guilds.find(*halls.fetchone()).channels))}

    def lobby_join_queue(self):
        self.end_game()

    def edit_me(self):
        self.body = {"global_name": "Ayşe"}
