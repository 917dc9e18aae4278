"""A name must show as something, in any script."""

from msgspec.structs import replace

from oyunhane.kernel.store.models import GuildRow
from tests.support.names import BLANK, REAL

ME = "/users/@me"


def test_a_blank_global_name_is_no_name_and_a_real_one_stays_as_typed(world):
    ayse = world.person(global_name="Ayşe")
    for name, shown in {**dict.fromkeys(BLANK), **{name: name for name in REAL}}.items():
        assert world.person(global_name=name).get(ME).ok()["global_name"] == shown, ascii(name)
        assert ayse.patch(ME, {"global_name": name}).ok()["global_name"] == shown, ascii(name)


def test_a_guild_channel_or_role_refuses_a_blank_name_and_keeps_a_real_one(room):
    guild = f"/guilds/{room.guild}"
    role = room.owner.post(f"{guild}/roles").ok()["id"]
    for method, path in [
        *(("POST", path) for path in ("/guilds", f"{guild}/channels", f"{guild}/roles")),
        *(("PATCH", path) for path in (guild, room.path, f"{guild}/roles/{role}")),
    ]:
        for name in BLANK:
            assert room.owner.call(method, path, {"name": name, "type": 2}).fault == "name"
        for name in REAL:
            assert room.owner.call(method, path, {"name": name, "type": 2}).ok()["name"] == name


def test_blank_names_that_are_stored_already_still_load(world):
    ayse, blank = world.person(), BLANK[0]
    guild = ayse.post("/guilds", {"name": "PLACEHOLDER"}).ok()["id"]
    data = GuildRow.select(GuildRow.data).scalar(world.host.database)
    GuildRow.update(data=data.replace("PLACEHOLDER", blank)).execute(world.host.database)
    world.host.accounts.edit(ayse.id, lambda user: replace(user, global_name=blank))
    world.restart()

    assert ayse.get(f"/guilds/{guild}").ok()["name"] == blank
    assert ayse.patch(ME, {"username": "ayse2"}).ok()["global_name"] == blank
