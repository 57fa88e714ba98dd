"""The bots that a match is given: reading their names, and loading a user's own."""

import copy
import hashlib
import importlib
import importlib.util
import inspect
import os
import pickle
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import cloudpickle  # type: ignore[import-untyped]

from ludo import bots
from ludo.core.errors import LudoError, SetupError, quoted
from ludo.core.text import listed, tidy

# Makes the bot for one game, from a seed.
Maker = Callable[[int], Any]

_LONGEST_CAUSE = 200
_LIBRARIES = (
    f"{Path(__file__).parent.parent}{os.sep}",
    *map(sysconfig.get_path, ("stdlib", "purelib")),
    "<frozen ",
)


class BotError(LudoError):
    """A bot raised an exception, made an illegal move, or brought its process down.

    Where it was choosing a move, `Game.from_position(error.position, error.rules)` is what it faced, and
    `record` is the game up to there.
    """

    def __init__(
        self, message: str, position: str | None = None, rules: str | None = None, record: str | None = None
    ) -> None:
        super().__init__(message)
        self.position = position
        self.rules = rules
        self.record = record


class Entrant(NamedTuple):
    """A bot in a form that can be sent to another process."""

    name: str
    is_built_in: bool = False
    pickled: bytes | None = None  # an object; without one, the name says where to find the bot


def entrant_of(bot: object) -> Entrant:
    if isinstance(bot, str):
        return _named(bot)
    name = getattr(bot, "__name__", type(bot).__name__)
    _maker_of(bot, name)
    try:
        return Entrant(name, pickled=_pickled(bot))
    except Exception as error:
        raise SetupError(
            f"{name} cannot be sent to a worker process ({described(error)}): pass its class, or FILE.py:NAME"
        ) from error


def load(entrant: Entrant) -> Maker:
    """Runs the user's code, so it is for a worker process."""
    if entrant.is_built_in:
        return partial(bots.get, entrant.name)
    place, _, attribute = entrant.name.rpartition(":")
    try:
        found = pickle.loads(entrant.pickled) if entrant.pickled else _imported(place)
    except BaseException as error:
        raise noted(SetupError(f"cannot load {entrant.name}: {described(error)}"), error) from None
    if not entrant.pickled:
        if not hasattr(found, attribute):
            raise SetupError(f"{place} has nothing named {quoted(attribute)}")
        found = getattr(found, attribute)
    return _maker_of(found, entrant.name)


def described(error: BaseException) -> str:
    """An exception in one line, with the last line of the user's code that it came through."""
    cause = " ".join(traceback.format_exception_only(error)[-1].split())
    if len(cause) > _LONGEST_CAUSE:
        cause = cause[:_LONGEST_CAUSE] + "..."
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    users = [f" ({Path(file).name}, line {line})" for file, line in places if not file.startswith(_LIBRARIES)]
    return cause + "".join(users[-1:])


def noted(error: LudoError, cause: BaseException) -> LudoError:
    """A traceback does not survive the trip between processes, so it goes as text."""
    error.add_note("".join(traceback.format_exception(cause)).rstrip())
    return error


def _named(text: str) -> Entrant:
    if tidy(text) in bots.NAMES:
        return Entrant(tidy(text), is_built_in=True)
    place, _, attribute = text.rpartition(":")
    if text.endswith(".py"):
        raise SetupError(f"name the bot in the file too, as in {text}:MyBot")
    if not place or not attribute.isidentifier():
        raise SetupError(
            f"unknown bot {quoted(text)}: choose {listed(bots.NAMES)}, "
            "or name your own as my_bot.py:MyBot or package.module:name"
        )
    if place.endswith(".py") and not Path(place).expanduser().is_file():
        raise SetupError(f"cannot load {text}: there is no file {place}")
    return Entrant(text)


def _pickled(bot: object) -> bytes:
    """With its code, if it comes from a module that a worker could not import, such as one loaded by path."""
    module = sys.modules.get(getattr(bot, "__module__", ""))
    with ExitStack() as stack:
        if module and not any(
            finder.find_spec(module.__name__.split(".")[0], None) for finder in sys.meta_path
        ):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(bot))


def _imported(place: str) -> ModuleType:
    if not place.endswith(".py"):
        sys.path.append(str(Path.cwd()))
        return importlib.import_module(place)
    path = Path(place).expanduser().resolve()
    # Named by its path, since two versions of a bot often share a file name.
    name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        sys.path.insert(0, str(path.parent))
        spec: Any = importlib.util.spec_from_file_location(name, path)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _maker_of(found: Any, name: str) -> Maker:
    """Each game gets a fresh bot, so that no game depends on which process played the one before."""
    has_choose = callable(getattr(found, "choose", None))
    if has_choose and not inspect.isclass(found):
        return lambda _: _copied(found)
    if callable(found) and (has_choose or not inspect.isclass(found)):
        if _accepts(found, seed=0) and "seed" in inspect.signature(found).parameters:
            return lambda seed: found(seed=seed)
        if _accepts(found):
            return lambda _: found()
        if has_choose:
            raise SetupError(f"{name} must be made with no arguments, or with `seed` alone")
        if _accepts(found, None):
            return lambda _: SimpleNamespace(choose=found)
    raise SetupError(f"{name} is not a bot: it needs a method choose(game)")


def _accepts(function: Callable[..., Any], *arguments: object, **keywords: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments, **keywords)
    except (TypeError, ValueError):
        return False
    return True


def _copied(bot: object) -> object:
    try:
        return copy.deepcopy(bot)
    except Exception:
        # It holds something such as a lock or an open file, and is left to keep its games apart itself.
        return bot
