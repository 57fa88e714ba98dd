"""The searches of tests/ at their full size, and the statistical checks. It takes pytest's arguments."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    tests = sorted(ROOT.glob("tests/**/test_*.py"))
    sized = [file for file in tests if "from tests.sizes import" in file.read_text(encoding="utf-8")]
    command = [sys.executable, "-m", "pytest", *sized, "benchmarks/statistical_checks.py", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=ROOT, env=os.environ | {"LUDO_LONG_TESTS": "1"}))
