"""The example plugin, installed from its folder, in browsers on two nodes."""

from playwright.sync_api import expect

from tests.support.installing import install_example
from tests.support.world import settings


def test_a_reaction_reaches_the_other_node_and_its_spectators(
    make_live, make_store, visit, tmp_path
):
    env = install_example("reactions", tmp_path)
    own = {"plugins": {"enabled": ["web", "chess", "reactions"]}, "limits": {"scale": 1}}
    config = settings(own, make_store().config)
    here, there = (make_live(config, env=env) for _ in range(2))
    host = visit(here, phone=True).open_table("chess", "friends", name="Ayşe")
    link = host.invite_link().replace(here.url, there.url)
    friend = visit(there, None).accept(link, "Bora")
    expect(friend.board).to_be_visible()
    spectator = visit(there, None).accept(link, "Can")
    expect(spectator.board).to_be_visible()

    host.button("☕").click()
    for visitor in (host, friend, spectator):
        expect(visitor.page.locator(".plate", has_text="Ayşe")).to_contain_text("☕")
        expect(visitor.page.locator(".plate", has_text="Bora")).not_to_contain_text("☕")
    host.photograph("reactions")
    expect(spectator.button("☕")).to_have_count(0)

    friend.button("👏").evaluate("""async (button) => {
      for (let times = 0; times < 8; times++) {
        button.click();
        await new Promise((done) => setTimeout(done));
      }
    }""")
    expect(friend.toast).to_have_text("Wait a moment before the next one.")
