import runpy
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "protocol_types.py"


def test_the_pages_types_are_those_of_the_protocol():
    for path, text in runpy.run_path(str(SCRIPT))["files"]().items():
        assert path.read_text(encoding="utf-8") == text, f"run {SCRIPT.name}"
