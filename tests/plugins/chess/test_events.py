import pytest

from tests.plugins.chess.playing import play, table_at


@pytest.mark.parametrize(
    ("moves", "notation"),
    [
        ("g1f3", "Nf3"),
        ("e2e4 g8f6 e4e5 d7d5 e5d6", "exd6"),
        ("e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7d8q", "cxd8=Q+"),
        ("g1f3 g8f6 e2e3 e7e6 f1e2 f8e7 e1g1", "O-O"),
        ("g1f3 a7a6 d2d3 a6a5 b1d2", "Nbd2"),
        ("f2f3 e7e5 g2g4 d8h4", "Qh4#"),
    ],
)
def test_a_move_is_told_in_algebraic_notation(moves, notation):
    values = {"notation": notation, "uci": moves.split()[-1]}
    position = 1 if len(moves.split()) % 2 else 3
    assert play(table_at(), moves).events == [
        {"key": "move", "position": position, "values": values}
    ]


@pytest.mark.parametrize(
    ("uci", "notation"), [("e4e1", "Qee1"), ("h1e1", "Q1e1"), ("h4e1", "Qh4e1")]
)
def test_the_origin_is_named_as_far_as_it_tells_pieces_apart(uci, notation):
    table = table_at("1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1")
    assert play(table, uci).events[0]["values"]["notation"] == notation
