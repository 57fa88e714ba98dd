"""Imports a user's file or module, and keeps the bots of different folders apart in one process."""

import hashlib
import importlib
import importlib.util
import os
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any


class _Home:
    """What the bots of one folder see: the modules beside them, `sys.path`, and the working folder."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._neighbours: dict[str, ModuleType] = {}
        self._path = [folder, *sys.path] if folder else sys.path[:]
        self._working = _working_folder()
        self._modules_on_entering = len(sys.modules)

    def give_way_to(self, other: "_Home") -> None:
        if self._folder and len(sys.modules) != self._modules_on_entering:
            for name, module in islice(sys.modules.copy().items(), self._modules_on_entering, None):
                if _lies_in(Path(self._folder), name, module):
                    self._neighbours[name] = module
        for name in self._neighbours:
            sys.modules.pop(name, None)
        self._path, self._working = sys.path[:], _working_folder()
        sys.modules.update(other._neighbours)
        sys.path[:] = other._path
        if other._working != self._working:
            with suppress(OSError):  # It has been deleted.
                os.chdir(other._working)
        other._modules_on_entering = len(sys.modules)


class Homes:
    """Entries in different folders may each have a `helpers.py`, and each must get its own."""

    def __init__(self) -> None:
        self._homes: dict[str, _Home] = {}
        self._current = ""

    def enter(self, folder: str) -> None:
        """Call it before any of a bot's code. The folder is empty for a bot that has no file."""
        if folder == self._current:
            return
        if folder not in self._homes:
            self.enter("")
            self._homes.setdefault("", _Home(""))
            self._homes[folder] = _Home(folder)
        self._homes[self._current].give_way_to(self._homes[folder])
        self._current = folder

    def forget(self) -> None:
        self.enter("")
        self._homes.clear()


homes = Homes()


def imported_module(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def imported_file(path: Path) -> ModuleType:
    # Named by its path, since two versions of a bot often share a file name.
    name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec: Any = importlib.util.spec_from_file_location(name, path)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _working_folder() -> str:
    with suppress(OSError):  # It has been deleted.
        return os.getcwd()  # noqa: PTH109  # A Path takes longer, and this may run at every move.
    return ""


def _lies_in(folder: Path, name: str, module: ModuleType) -> bool:
    top, spec = folder / name.partition(".")[0], getattr(module, "__spec__", None)
    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    return any(
        Path(each) == top.with_suffix(".py") or Path(each).is_relative_to(top) for each in places if each
    )
