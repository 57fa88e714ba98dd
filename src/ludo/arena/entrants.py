"""The bots that a match is given, and how each is made."""

import copy
import inspect
import os
import pickle
import sys
import sysconfig
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import cloudpickle  # type: ignore[import-untyped]

from ludo import bots
from ludo.arena.bot_text import expanded, read_bot, swept
from ludo.arena.importing import homes, imported_file, imported_module
from ludo.core.errors import LudoError, SetupError, quoted
from ludo.core.names import checked_name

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

    name: str  # as it was typed, unless it was given one
    short_name: str  # without its file or module
    place: str = ""  # the file or module of a user's bot, unless that is pickled
    attribute: str = ""  # its name there, or that of a built-in bot
    parameters: Mapping[str, Any] = {}
    pickled: bytes | None = None
    # Where the file is, found before any bot can change the working folder.
    folder: str = ""
    file: Path | None = None

    @property
    def is_built_in(self) -> bool:
        return not self.place and not self.pickled


def entrant_of(bot: object) -> Entrant:
    if isinstance(bot, str):
        name, place, attribute, parameters = read_bot(bot)
        short_name = name or _with_parameters(attribute, parameters)
        name = name or (_in_one_line(bot) if place else attribute)
        file = Path(place).expanduser().resolve() if place.endswith(".py") else None
        folder = str(file.parent) if file else ""
        return Entrant(name, short_name, place, attribute, parameters, folder=folder, file=file)
    name = _name_of(bot)
    _maker_of(bot, name)
    try:
        return Entrant(name, name, pickled=_pickled(bot))
    except Exception as error:
        raise SetupError(
            f"{name} cannot be sent to a worker process ({described(error)}): pass its class, or FILE.py:NAME"
        ) from error


def entrants_of(given: Iterable[object]) -> tuple[Entrant, ...]:
    """Of a list of bots, in which one text may stand for several, or of a mapping from names to bots."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise SetupError(f"the bots are a list such as ['medium', 'random'], not {quoted(given)}")
    if isinstance(given, Mapping):
        entrants = [
            entrant_of(each)._replace(name=checked_name(name), short_name=checked_name(name))
            for name, bot in given.items()
            for each in (swept(bot) if isinstance(bot, str) else [bot])
        ]
    else:
        entrants = [
            entrant_of(each) for bot in given for each in (expanded(bot) if isinstance(bot, str) else [bot])
        ]
    return tuple(_with_swept_values(entrants))


def _with_swept_values(entrants: list[Entrant]) -> Iterator[Entrant]:
    """Bots that were given one name add the parameters in which they differ."""
    values = defaultdict(set)
    for each in entrants:
        for key, value in each.parameters.items():
            values[each.name, key].add(repr(value))
    for each in entrants:
        differing = {key: value for key, value in each.parameters.items() if len(values[each.name, key]) > 1}
        name = _with_parameters(each.name, differing)
        yield each._replace(name=name, short_name=name) if differing else each


def load(entrant: Entrant) -> Maker:
    """Runs the user's code, so it is for a worker process."""
    if entrant.is_built_in:
        return partial(bots.get, entrant.attribute)
    homes.enter(entrant.folder)
    try:
        if entrant.pickled:
            found = pickle.loads(entrant.pickled)
        else:
            found = imported_file(entrant.file) if entrant.file else imported_module(entrant.place)
    except BaseException as error:
        raise noted(SetupError(f"cannot load {entrant.name}: {described(error)}"), error) from None
    if not entrant.pickled:
        if not hasattr(found, entrant.attribute):
            raise SetupError(
                f"cannot load {entrant.name}: {entrant.place} has nothing named {quoted(entrant.attribute)}"
            )
        found = getattr(found, entrant.attribute)
    return _maker_of(_given_parameters(found, entrant), entrant.name)


def described(error: BaseException) -> str:
    """An exception in one line, with the last line of the user's code that it came through."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    summary.__notes__ = None  # or the last of them would pass for the exception
    cause = " ".join(_in_one_line([*summary.format_exception_only()][-1]).split())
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


def _in_one_line(text: str) -> str:
    """A file's name or a bot's exception may hold anything, and is shown in terminals and spreadsheets."""
    return "".join(character if character.isprintable() else " " for character in text)


def _name_of(bot: object) -> str:
    if isinstance(bot, partial):
        return _with_parameters(_name_of(bot.func), bot.keywords)
    return str(getattr(bot, "__name__", type(bot).__name__))


def _with_parameters(name: str, parameters: Mapping[str, Any]) -> str:
    shown = (
        f"{key}={value if isinstance(value, str) else quoted(value)}" for key, value in parameters.items()
    )
    return ",".join([name, *shown])


def _pickled(bot: object) -> bytes:
    """With its code, if it comes from a module that a worker could not import, such as one loaded by path."""
    module = sys.modules.get(getattr(bot.func if isinstance(bot, partial) else bot, "__module__", ""))
    with ExitStack() as stack:
        if module and not any(
            finder.find_spec(module.__name__.split(".")[0], None) for finder in sys.meta_path
        ):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(bot))


def _given_parameters(found: Any, entrant: Entrant) -> Any:
    if not entrant.parameters:
        return found
    if not inspect.isclass(found) and (hasattr(found, "choose") or not callable(found)):
        raise SetupError(f"cannot load {entrant.name}: only a class or a function takes parameters")
    try:
        inspect.signature(found).bind_partial(**entrant.parameters)
    except (TypeError, ValueError) as error:
        raise SetupError(f"cannot load {entrant.name}: {entrant.attribute} {error}") from None
    return partial(found, **entrant.parameters)


def _maker_of(found: Any, name: str) -> Maker:
    """Each game gets a fresh bot, so that no game depends on which process played the one before."""
    bare, keywords = (found.func, found.keywords) if isinstance(found, partial) else (found, {})
    has_choose = callable(getattr(bare, "choose", None))
    if has_choose and not inspect.isclass(bare):
        return lambda _: _copied(found)
    if callable(found) and (has_choose or not inspect.isclass(bare)):
        if _accepts(found, seed=0) and "seed" in inspect.signature(found).parameters.keys() - keywords:
            return lambda seed: found(seed=seed)
        if _accepts(found):
            return lambda _: found()
        if has_choose:
            raise SetupError(
                f"{name} must be made with no arguments but `seed`: "
                "give any other a default, or a value as in my_bot.py:MyBot,caution=2"
            )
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
