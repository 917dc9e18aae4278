import pytest

from tests.plugins.kits.draughts.boards import arranged, play


@pytest.mark.parametrize(
    ("kind", "white", "black", "path", "told"),
    [
        ("dama", "a2", "h7", "a2-a3", ("a2-a3", 0, False)),
        ("dama", "a7", "h7", "a7-a8", ("a7-a8", 0, True)),
        ("dama", "Ka7", "h6", "a7-a8", ("a7-a8", 0, False)),
        ("dama", "e2", "e3 d4 h7", "e2-e4-c4", ("e2xe4xc4", 2, False)),
        ("dama_normal", "b6", "c7 e7 h8", "b6-d8-f6", ("b6xd8xf6", 2, False)),
    ],
)
def test_a_move_is_told_with_what_it_took_and_its_crowning(kind, white, black, path, told):
    table = arranged(kind, white, black)
    play(table, path)
    values = dict(zip(("notation", "captured", "crowned"), told, strict=True))
    assert table.events == [{"key": "move", "position": 1, "values": values}]
