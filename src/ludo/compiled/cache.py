"""Keeps compiled code between runs. A cache that fails in any way costs a compile and nothing more."""

import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ludo.folders import cache_folder

FOLDERS_KEPT = 8
# Another version of the package may be starting up from a folder this fresh.
RECENT_SECONDS = 15 * 60

_PACKAGE = Path(__file__).parent.parent


def attach_cache(dispatcher: Any, function: Callable[..., Any]) -> None:
    """Cache what `dispatcher` compiles for a function of this package, if anywhere is writable.

    Numba has no public way to choose one function's folder or to forgive a damaged file. Its private names
    are all used here, so that if they go or change, the function still runs, uncached.
    """
    folder = folder_for(function.__module__.split(".")[1])
    if folder is None:
        return
    with suppress(Exception):
        from numba.core.caching import NullCache

        if isinstance(dispatcher._cache, NullCache):
            dispatcher._cache = _new_cache(function, folder)


def _new_cache(function: Callable[..., Any], folder: Path) -> Any:
    import numba

    config: Any = numba.config
    # The setting is global, and a user's own compiled code must not land in our folder.
    users_folder, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return _forgiving_cache_class()(function)
    finally:
        config.CACHE_DIR = users_folder


class _CheckedFiles:
    """Numba's files, with a checksum. Damaged machine code still unpickles, and then crashes the process."""

    def __init__(self, files: Any) -> None:
        self._files = files
        self.flush = files.flush

    def save(self, key: object, data: object) -> None:
        from numba.core.serialize import dumps

        content = dumps((key, data))  # type: ignore[no-untyped-call]
        self._files.save(key, (hashlib.sha256(content).digest(), content))

    def load(self, key: object) -> object:
        """None has the code compiled, and saved over what was there."""
        checksum, content = self._files.load(key) or (None, b"")
        if hashlib.sha256(content).digest() != checksum:
            return None
        saved_key, data = pickle.loads(content)
        return data if saved_key == key else None  # a damaged index may name another signature's file


@cache
def _forgiving_cache_class() -> Any:
    from numba.core import caching

    base: Any = caching.FunctionCache

    class ForgivingCache(base):  # type: ignore[misc]
        """Survives a damaged file, a full disk, and a folder that is deleted while in use."""

        def __init__(self, function: Callable[..., Any]) -> None:
            super().__init__(function)
            self._cache_file: Any = _CheckedFiles(self._cache_file)

        def load_overload(self, *arguments: Any, **options: Any) -> Any:
            try:
                return super().load_overload(*arguments, **options)
            except Exception:
                # Unpickling a damaged file can raise anything. A fresh index lets the next save mend it.
                with suppress(Exception):
                    self.flush()
                return None

        def save_overload(self, *arguments: Any, **options: Any) -> None:
            with suppress(Exception):
                super().save_overload(*arguments, **options)

    return ForgivingCache


def remove_old_folders(parent: Path) -> None:
    """Keep the folders that were used last, and any that were used just now."""
    with suppress(OSError):
        by_last_use = sorted((folder.stat().st_mtime, folder) for folder in parent.iterdir())
        for used, folder in by_last_use[:-FOLDERS_KEPT]:
            if time.time() - used > RECENT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


@cache
def folder_for(package: str) -> Path | None:
    """A folder named by the sources, since Numba alone misses a change to a callee in another file."""
    digest = hashlib.sha256(f"{version('numba')} {sys.version}".encode())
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
