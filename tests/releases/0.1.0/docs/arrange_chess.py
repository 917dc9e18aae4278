from oyunhane.kernel.testing import Sandbox

table = Sandbox("chess", arrange={"fen": "7k/8/6K1/8/8/8/8/R7 w - - 0 1"})
table.act(1, {"type": "move", "from": "a1", "to": "a8"})
assert table.result["reason"] == "checkmate"
