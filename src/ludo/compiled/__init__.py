"""The rules, compiled. Importing this package, `cache`, `policies` or `schedule` loads no Numba."""

import os
from functools import cache
from importlib.util import find_spec


@cache
def can_compile() -> bool:
    """Numba's own switch for debugging would run the compiled forms as Python, which they are not."""
    return find_spec("numba") is not None and os.environ.get("NUMBA_DISABLE_JIT", "0") in ("0", "")
