"""Hands the plain rule functions to Numba, and caches what it compiles."""

import hashlib
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload, register_jitable

from ludo.core import board, dice, moves, state, turns
from ludo.folders import cache_folder
from ludo.sim import policies

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
# Reference counting of the state row would cost more than the rules themselves.
_RULE_OPTIONS = {"_nrt": False, "forceinline": True, "error_model": "numpy"}


def jitable(function: Function) -> Function:
    """Let compiled code call a function that allocates nothing. Python still calls it as it is."""
    register_jitable(**_RULE_OPTIONS)(function)
    return function


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Compile an entry point on its first call, without the GIL, and cache it where that is possible."""

    def decorate(function: Function) -> Function:
        dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
        if folder := _cache_for(function.__module__.split(".")[1]):
            # The setting is global, and a user's own compiled code must not land in our folder.
            users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                dispatcher.enable_caching()
            finally:
                numba.config.CACHE_DIR = users_folder
        return cast(Function, dispatcher)

    return decorate


@cache
def _cache_for(package: str) -> Path | None:
    """A folder named by the sources, since Numba alone misses a change to a callee in another file."""
    digest = hashlib.sha256(numba.__version__.encode())
    for name in sorted({"core", "sim"} if package == "sim" else {"core", "sim", "bots", package}):
        for source in sorted((_PACKAGE / name).rglob("*.py")):
            digest.update(source.read_bytes())
    folder = cache_folder() / "compiled" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


@overload(dice.unsigned)
def _unsigned(value):
    return lambda value: np.uint64(value)


for _module in (board, state, moves, turns, dice, policies):
    for _function in vars(_module).values():
        if getattr(_function, "__module__", None) == _module.__name__ and hasattr(_function, "__code__"):
            if _function is not dice.unsigned:
                jitable(_function)
