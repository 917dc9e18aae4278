from oyunhane.kernel.testing import Sandbox

points = [0, 0, 1] + [0] * 20 + [-15]
table = Sandbox(
    "tavla", arrange={"points": points, "off": {"white": 14, "black": 0}, "dice": [6, 1]}
)
table.act(1, {"type": "tavla_move", "moves": [{"from": 3, "to": "off"}]})
assert table.result["finish"] == "mars"
