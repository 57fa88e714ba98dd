"""What the page's source says about its wording, read without running it."""

import re
from pathlib import Path
from typing import NamedTuple

import ludo

SCRIPTS = Path(ludo.__file__).parent / "page" / "static" / "js"
_COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)
_CALL = re.compile(r"""(?<![\w.])t\(\s*(["`])(?P<key>.*?)\1\s*(?P<values>,\s*\{)?""")
_TOKEN = re.compile(r'"[^"]*"|`[^`]*`|\w+|\S')
_STATIC_IMPORT = re.compile(r'^import [^;]*?"([^"]+)";', re.MULTILINE)
_LAZY_IMPORT = re.compile(r'\bimport\("([^"]+)"\)(?:,(?P<sections>(?:\s*"\w+",?)+)\s*\))?')


class Call(NamedTuple):
    """A call of `t`. Each `${...}` in its key stands as `{}`."""

    key: str
    values: frozenset[str]


def code_of(path):
    return _COMMENT.sub("", path.read_text(encoding="utf-8"))


def calls_in(path):
    code = code_of(path)
    for call in _CALL.finditer(code):
        names = _names_in_object(code[call.end() :]) if call["values"] else ()
        yield Call(re.sub(r"\$\{.*?\}", "{}", call["key"]), frozenset(names))


def _names_in_object(code):
    """The names of an object's properties, from the code that follows its opening brace."""
    depth, starts_property = 0, True
    for token in (match[0] for match in _TOKEN.finditer(code)):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if depth < 0:
            return
        if starts_property:
            yield token
        starts_property = depth == 0 and token == ","


def union(name):
    """The strings of a type such as `"a" | "b"`, to which tsc holds the page's code."""
    strings = r'("\w+"(?:\s*\|\s*"\w+")*)'
    pattern = re.compile(rf"@typedef \{{{strings}\}} {name}\b|type {name} =\s*\|?\s*{strings}")
    sources = (path.read_text(encoding="utf-8") for path in SCRIPTS.rglob("*.[jt]s"))
    (found,) = (match[0] for source in sources for match in pattern.finditer(source))
    return re.findall(r'"(\w+)"', found)


def ways_in(path, loaded, seen=None):
    """Each module that can be reached from this one, with the sections that have loaded on each way to it."""
    seen = set() if seen is None else seen
    if (path, loaded) not in seen:
        seen.add((path, loaded))
        code = code_of(path)
        for address in _STATIC_IMPORT.findall(code):
            ways_in((path.parent / address).resolve(), loaded, seen)
        for address, sections in _LAZY_IMPORT.findall(code):
            ways_in((path.parent / address).resolve(), loaded | set(re.findall(r"\w+", sections)), seen)
    return seen
