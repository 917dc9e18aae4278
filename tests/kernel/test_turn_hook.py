from tests.support.plugins import install_plugin  # noqa: F401


def test_turn_began_is_called_once_a_turn_and_not_once_an_action(make_world, install_plugin):  # noqa: F811
    turns = []
    install_plugin("turns", turn_began=lambda table: turns.append(table.on_turn))
    table = make_world({"plugins": {"enabled": ["okey", "turns"]}}).room().play("okey")
    assert len(turns) == 1
    table.move(lambda actions: actions[-1])
    second = table.mover()
    table.move()
    assert table.mover() is second
    assert [table.players[position] is second for (position,) in turns] == [False, True]
