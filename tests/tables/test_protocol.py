import runpy
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "protocol_types.py"


def test_the_pages_types_are_those_of_the_protocol():
    script = runpy.run_path(str(SCRIPT))
    assert script["TARGET"].read_text(encoding="utf-8") == script["typescript"](), f"run {SCRIPT.name}"
