import pytest

from oyunhane.kernel import Job, StartError
from tests.plugins.metrics.figures import Figures


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["chess", "okey"], "metrics": {}}}


def test_only_the_admin_key_opens_the_figures(world):
    for credential in ("", "Admin wrong", world.person().credential):
        response = world.request("GET", "/metrics", None, {"Authorization": credential})
        assert response.refusal == (401, "UNAUTHORIZED")
    assert Figures(world).response.headers["content-type"].startswith("text/plain; version=0.0.4")


def test_with_no_admin_key_nobody_gets_in(make_world, config):
    world = make_world({**config, "server": {"admin_key": ""}})
    assert world.request("GET", "/metrics", None, {"Authorization": "Admin "}).status == 401


@pytest.mark.parametrize("scheme", ["Bearer", "Admin"])
def test_a_key_of_its_own_reads_the_figures_and_nothing_else(world, scheme):
    def status(path, key):
        return world.request("GET", path, None, {"Authorization": f"{scheme} {key}"}).status

    key = "only-for-prometheus"
    world.restart(config={"plugins": {"metrics": {"key": key}}})
    assert status("/metrics", key) == 200
    assert {status("/metrics", wrong) for wrong in ("", key[:-1], f"{key}é")} == {401}
    assert status("/v1/admin/instance/config", key) == 401
    assert Figures(world).samples


@pytest.mark.parametrize("key", ["short", "CHANGE-ME-to-something-long"])
def test_a_key_that_could_be_guessed_stops_the_start(make_world, key):
    with pytest.raises(StartError, match=r"plugins\.metrics.*key (needs|is still)"):
        make_world({"plugins": {"enabled": [], "metrics": {"key": key}}})


def test_tables_and_sockets_are_counted_as_they_are_now(world, room):
    table = room.play("chess")
    room.table("T02").open(room.owner, "okey").ok()
    figures = Figures(world)
    assert figures.sum("tables", venue="voice", game="chess", status="playing") == 1
    assert figures.sum("tables", game="okey", status="lobby") == 1
    assert figures.by_node("sockets", path="/gateway") == {world.host.node.id: 3}

    table.act(table.players[1], {"type": "resign"}).ok()
    table.players[1].socket.close()
    figures = Figures(world)
    assert figures.sum("tables", status="playing") == 0
    assert figures.sum("sockets") == 2


def test_each_move_is_counted_and_timed_once(world, room):
    table = room.play("chess")
    assert Figures(world).by_node("moves_total", game="chess") == {world.host.node.id: 0}
    for _ in range(3):
        table.move()
        Figures(world)
        world.advance(2)
    assert table.act(table.mover(), {"type": "move", "from": "a1", "to": "h7"}).status == 400

    figures = Figures(world)
    assert figures.sum("moves_total") == figures.sum("moves_total", game="chess") == 3
    assert figures.sum("move_seconds_count") == figures.sum("move_seconds_bucket", le="+Inf") == 3
    assert figures.sum("move_seconds_sum") > 0


def test_a_late_timer_falls_in_the_buckets_from_its_lag_up(world, room):
    table = room.table()
    table.open(room.owner, "chess").ok()
    room.owner.put(f"{table.path}/bots/3").ok()
    if table.legal(room.owner)["actions"]:
        table.move()
    world.clock.skip(0.4 + 0.25)  # The bot's delay, and a stall.
    world.advance(0)

    figures = Figures(world)
    buckets = [figures.sum("timer_lag_seconds_bucket", le=le) for le in ("0.1", "0.25", "+Inf")]
    assert buckets == [0, 1, 1]
    assert figures.sum("timer_lag_seconds_sum") == 0.25


def test_the_loops_lag_is_sampled_twenty_times_a_second(world):
    world.advance(1.05)
    world.clock.skip(0.45)
    world.advance(0)

    figures = Figures(world)
    buckets = [figures.sum("loop_lag_seconds_bucket", le=le) for le in ("0.001", "0.25", "0.5")]
    assert buckets == [20, 20, 21]
    assert figures.sum("loop_lag_seconds_sum") == 0.4


def test_errors_are_counted_by_plugin(make_world, install_plugin):
    install_plugin("faulty", jobs=lambda: [Job(1, lambda: 1 / 0)])
    world = make_world({"plugins": {"enabled": ["chess", "faulty"], "metrics": {}}})
    world.advance(3)
    figures = Figures(world)
    assert figures.sum("plugin_errors_total", plugin="faulty") == 3
    assert figures.by_node("plugin_errors_total", plugin="chess") == {world.host.node.id: 0}


def test_a_restart_begins_new_series_so_that_no_counter_falls(world, room):
    room.play("chess").move()
    before = Figures(world).by_node("moves_total", game="chess")
    world.restart()
    after = Figures(world).by_node("moves_total", game="chess")
    assert list(before.values()) == [1] and list(after.values()) == [0]
    assert before.keys() != after.keys()


def test_without_the_section_there_is_no_route_and_games_go_on(make_world):
    world = make_world({"plugins": {"enabled": ["chess"]}})
    assert world.request("GET", "/metrics").refusal == (404, "NOT_FOUND")
    assert world.room().play("chess").move()["game_view"]["last_move"]
