"""Keeps compiled code between runs. A cache that fails in any way costs a compile and nothing more."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching

from ludo.folders import cache_folder

FOLDERS_KEPT = 8
# Another version of the package may be starting up from a folder this fresh.
RECENT_SECONDS = 15 * 60

_PACKAGE = Path(__file__).parent.parent
_CONFIG: Any = numba.config
_FunctionCache: Any = caching.FunctionCache


class _ForgivingCache(_FunctionCache):  # type: ignore[misc]
    """Survives a damaged file, a full disk, and a folder that is deleted while in use."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            # Unpickling a damaged file can raise anything. A fresh index lets the next save mend it.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, data)


def cache_of(function: Callable[..., Any]) -> Any:
    """Numba's cache for a function of this package; None where nothing is writable."""
    folder = _folder_for(function.__module__.split(".")[1])
    if folder is None:
        return None
    # The setting is global, and a user's own compiled code must not land in our folder.
    users_folder, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, str(folder)
    try:
        return _ForgivingCache(function)
    finally:
        _CONFIG.CACHE_DIR = users_folder


def remove_old_folders(parent: Path) -> None:
    """Keep the folders that were used last, and any that were used just now."""
    with suppress(OSError):
        by_last_use = sorted((folder.stat().st_mtime, folder) for folder in parent.iterdir())
        for used, folder in by_last_use[:-FOLDERS_KEPT]:
            if time.time() - used > RECENT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


@cache
def _folder_for(package: str) -> Path | None:
    """A folder named by the sources, since Numba alone misses a change to a callee in another file."""
    digest = hashlib.sha256(numba.__version__.encode())
    callers = set() if package == "compiled" else {"bots", package}
    for name in sorted({"core", "compiled", *callers}):
        for source in sorted((_PACKAGE / name).rglob("*.py")):
            digest.update(source.read_bytes())
    folder = cache_folder() / "compiled" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    remove_old_folders(folder.parent)
    return folder
