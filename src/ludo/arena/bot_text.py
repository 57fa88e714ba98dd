"""Reads a bot as it is typed: `NAME=my_bot.py:MyBot,caution=2`. The name and parameters are optional."""

import ast
import glob
import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ludo import bots
from ludo.core.errors import SetupError, quoted
from ludo.core.names import checked_name
from ludo.core.text import listed, tidy

MOST_IN_A_SWEEP = 1000

_IDENTIFIER = r"[^\W\d]\w*"
_NEXT_PARAMETER = re.compile(rf",\s*(?={_IDENTIFIER}=)")
_OWN_BOT = re.compile(rf"(.+?):({_IDENTIFIER})(?:,\s*({_IDENTIFIER}=.*))?", re.DOTALL)
_SWEEP = re.compile(r"\{([^{}:]*,[^{}:]*)\}")
_QUOTED_OR_MARK = re.compile(r""" "[^"]*" | '[^']*' | [][(),] """, re.VERBOSE)


class BotText(NamedTuple):
    name: str | None
    place: str  # a file or a module; empty for a built-in bot
    attribute: str
    parameters: dict[str, Any]


def read_bot(text: str) -> BotText:
    name, rest = _split_name(text)
    if tidy(rest) in bots.NAMES:
        return BotText(name, "", tidy(rest), {})
    if rest.endswith(".py") and not _OWN_BOT.fullmatch(rest):
        raise SetupError(
            f"name the bot in the file too, as in {text}:MyBot, or for many files 'FOLDER/*.py:MyBot'"
        )
    if (built_in := tidy(rest.partition(",")[0])) in bots.NAMES and ":" not in rest:
        raise SetupError(f"{built_in} takes no parameters")
    if not (match := _OWN_BOT.fullmatch(rest)):
        raise SetupError(
            f"unknown bot {quoted(text)}: choose {listed(bots.NAMES)}, "
            "or name your own as my_bot.py:MyBot, my_bot.py:MyBot,caution=2 or package.module:name"
        )
    place, attribute, parameters = match.groups()
    if place.endswith(".py") and not _is_file(place):
        if _files_like(place):
            raise SetupError(f"cannot load {text}: a pattern takes no name, and is for the arena or a league")
        raise SetupError(f"cannot load {text}: there is no file {place}")
    return BotText(name, place, attribute, _parameters(parameters))


def expanded(text: str) -> list[str]:
    """A bot for each value in `caution={0,1,2}`, and for each file that matches `entries/*.py:MyBot`.

    Only some shells do the first, and none does the second, since the pattern does not end with the file.
    """
    return [found for each in swept(text) for found in _matching_files(each)]


def swept(text: str) -> list[str]:
    texts = list(islice(_swept(text), MOST_IN_A_SWEEP + 1))
    if len(texts) > MOST_IN_A_SWEEP:
        raise SetupError(f"a sweep has at most {MOST_IN_A_SWEEP:,} bots, and {quoted(text)} has more")
    return texts


def _swept(text: str) -> Iterator[str]:
    own = _OWN_BOT.fullmatch(text)
    if own and (sweep := _SWEEP.search(text, own.end(2))):
        for value in _values_in(sweep[1]):
            yield from _swept(text[: sweep.start()] + value.strip() + text[sweep.end() :])
    else:
        yield text


def _values_in(sweep: str) -> Iterator[str]:
    """A comma inside brackets or quotes belongs to its value."""
    start = depth = 0
    for mark in _QUOTED_OR_MARK.finditer(sweep):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if mark[0] == "," and depth <= 0:
            yield sweep[start : mark.start()]
            start = mark.end()
    yield sweep[start:]


def _matching_files(text: str) -> list[str]:
    own = _OWN_BOT.fullmatch(text)
    if not own or not own[1].endswith(".py") or _is_file(own[1]):
        return [text]
    return [file + text[own.end(1) :] for file in _files_like(own[1])] or [text]


def _files_like(pattern: str) -> list[str]:
    return sorted(glob.glob(os.path.expanduser(pattern), recursive=True))  # noqa: PTH111, PTH207


def _split_name(text: str) -> tuple[str | None, str]:
    """A name and a path may both hold `=`, so the bot is the longest ending that can be one."""
    head = _NEXT_PARAMETER.split(text)[0] if ":" not in text else text
    own = _OWN_BOT.fullmatch(text)
    starts = [0, *(mark.end() for mark in re.finditer("=", text[: own.end(2)] if own else head))]
    start = next((start for start in starts if _is_bot(text[start:])), starts[-1])
    return checked_name(text[: start - 1]) if start else None, text[start:]


def _is_bot(text: str) -> bool:
    own = _OWN_BOT.fullmatch(text)
    return _is_file(own[1]) if own else tidy(text) in bots.NAMES


def _is_file(place: str) -> bool:
    try:
        return Path(place).expanduser().is_file()
    except (OSError, RuntimeError):  # too long a name, or the home of an unknown user
        return False


def _parameters(text: str | None) -> dict[str, Any]:
    parameters: dict[str, Any] = {}
    for part in _NEXT_PARAMETER.split(text) if text else ():
        key, _, value = part.partition("=")
        if key in parameters:
            raise SetupError(f"the parameter {key} is given twice")
        try:
            parameters[key] = ast.literal_eval(value.strip())
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            parameters[key] = {"true": True, "false": False}.get(value, value)
    return parameters
