"""Imports a user's file or module."""

import hashlib
import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

# By name, the modules that a bot's file has imported from the folder in which it lies.
_neighbours: dict[Path, dict[str, ModuleType]] = {}


def imported(place: str) -> ModuleType:
    if not place.endswith(".py"):
        sys.path.append(str(Path.cwd()))
        return importlib.import_module(place)
    path = Path(place).expanduser().resolve()
    # Named by its path, since two versions of a bot often share a file name.
    name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        _turn_to(path.parent)
        known = set(sys.modules)
        spec: Any = importlib.util.spec_from_file_location(name, path)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
        finally:
            new = {key: sys.modules[key] for key in set(sys.modules) - known}
            _neighbours[path.parent] |= {key: new[key] for key in new if _lies_in(path.parent, key, new[key])}
    return sys.modules[name]


def forget_folders() -> None:
    _set_neighbours_aside()
    _neighbours.clear()


def _turn_to(folder: Path) -> None:
    """Entries in different folders may each have a `helpers.py`, and each must get its own."""
    _set_neighbours_aside()
    sys.modules.update(_neighbours.setdefault(folder, {}))
    sys.path.insert(0, str(folder))


def _set_neighbours_aside() -> None:
    for modules in _neighbours.values():
        for name in modules:
            sys.modules.pop(name, None)


def _lies_in(folder: Path, name: str, module: ModuleType) -> bool:
    top, spec = folder / name.partition(".")[0], getattr(module, "__spec__", None)
    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    return any(
        Path(each) == top.with_suffix(".py") or Path(each).is_relative_to(top) for each in places if each
    )
