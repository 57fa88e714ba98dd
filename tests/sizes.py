"""How many cases a search tries. `benchmarks/long_tests.py` runs the same tests at their full size."""

import os


def size(quick, full):
    return full if os.environ.get("LUDO_LONG_TESTS") else quick
