"""The positions with right answers in tests/vectors."""

import json
from pathlib import Path

VECTORS = Path(__file__).parents[1] / "vectors"


def vectors(name):
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]
