"""Reference figures, computed independently of the product."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
CASES = json.loads((FIXTURES / "cases.json").read_text(encoding="utf-8"))
BOARD_CASES = json.loads((FIXTURES / "cases-boards.json").read_text(encoding="utf-8"))
MORE_CASES = json.loads((FIXTURES / "cases-more-rules.json").read_text(encoding="utf-8"))
