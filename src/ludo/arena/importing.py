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
            # From the source: cached bytecode misses an edit of the same length within a second.
            exec(spec.loader.source_to_code(path.read_bytes(), str(path)), vars(sys.modules[name]))
        except BaseException:
            del sys.modules[name]
            raise
        finally:
            new = {key: sys.modules[key] for key in set(sys.modules) - known}
            _neighbours[path.parent] |= {key: new[key] for key in new if _lies_in(path.parent, key, new[key])}
    return sys.modules[name]


def _turn_to(folder: Path) -> None:
    """Entries in different folders may each have a `helpers.py`, and each must get its own."""
    for modules in _neighbours.values():
        for name in modules:
            sys.modules.pop(name, None)
    sys.modules.update(_neighbours.setdefault(folder, {}))
    sys.path.insert(0, str(folder))


def _lies_in(folder: Path, name: str, module: ModuleType) -> bool:
    top = folder / name.partition(".")[0]
    places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
    return any(
        Path(each) == top.with_suffix(".py") or Path(each).is_relative_to(top) for each in places if each
    )
