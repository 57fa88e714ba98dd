"""Reads the page's gettext catalogues, checks each against the English, and turns it into JSON."""

import codecs
import gettext
import json
import math
import re
from collections.abc import Callable, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

# A message, or its form for each plural category that `Intl.PluralRules` names.
Wording = str | dict[str, str]

FOLDER = Path(__file__).parent / "static" / "text"
SOURCE_LANGUAGE = "en"
_OWN_DIGIT = re.compile(r"(?![0-9])\d")
_PLACE = re.compile(r"\{[^{}]*\}|[{}]")
# Nothing is counted in millions, for which French and Spanish may have a form of their own.
_COUNTS = range(1001)

# Notation that keeps its order in a right-to-left language: signed numbers, ranges, moves and flags.
_ITEM = r"(?:[A-Za-z0-9_]+|\d+|\{\w+\})"
_JOINER = r"[-\N{EN DASH}→=:+/]"
_SIGN = r"(?<![^\s('\"«“])[-+\N{MINUS SIGN}≈<>]+"
_TIMES = r"\N{MULTIPLICATION SIGN}"
_SPACE_IN_LATIN = r"(?<=[A-Za-z0-9]),? (?!\{)-*|(?<=ludo): "
_RUN = re.compile(rf"(?:{_SIGN})?{_ITEM}(?:(?:{_JOINER}+|{_SPACE_IN_LATIN}){_ITEM})*{_TIMES}?")
_ORDERED = re.compile(rf"{_JOINER}|{_SIGN}|{_TIMES}")


class CatalogueError(ValueError):
    """A file that cannot be read as a language's catalogue at all."""


@dataclass
class Translation:
    """A catalogue compared with the English. A key that is not in `messages` shows in English."""

    messages: dict[str, Wording] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    out_of_date: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def languages(folder: Path = FOLDER) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.po"))


def tag_of(language: str) -> str:
    """gettext's pt_BR is a browser's pt-BR."""
    return language.replace("_", "-")


def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError) as error:
        raise CatalogueError(f"{language}.po is not named by a language's code, as de.po is") from error


def read_catalog(language: str, folder: Path = FOLDER, limit: float = math.inf) -> Catalog:
    """Stops after `limit` messages."""
    catalog = Catalog()
    try:
        lines = (folder / f"{language}.po").read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()
        PoFileParser(catalog, abort_invalid=True).parse(takewhile(lambda _: len(catalog) < limit, lines))
    except (OSError, LookupError, ValueError, PoFileError) as error:
        raise CatalogueError(f"{language}.po cannot be read: {error}") from error
    return catalog


def english_messages(folder: Path = FOLDER) -> dict[str, Wording]:
    return {message.context: _english(message) for message in _source(folder) if message.context}


def translation_of(language: str, folder: Path = FOLDER) -> Translation:
    return _compare(language, read_catalog(language, folder), _source(folder))


def leading_messages(language: str, keys: Set[str], folder: Path = FOLDER) -> dict[str, str]:
    """The translations of these keys. It is quick if they come first in the file, and else reads it all."""

    def read(name: str) -> Catalog:
        start = read_catalog(name, folder, len(keys))
        return start if keys <= {message.context for message in start} else read_catalog(name, folder)

    if language == SOURCE_LANGUAGE:
        return {}
    messages = _compare(language, read(language), read(SOURCE_LANGUAGE)).messages
    return {key: str(messages[key]) for key in keys & messages.keys()}


def digits_of(language: str, translation: Translation) -> str:
    """The page writes numbers as the translation does: in the script's own digits, if it has any of them."""
    has_own = _OWN_DIGIT.search(json.dumps(translation.messages, ensure_ascii=False))
    return str(locale_of(language).other_numbering_systems["native"]) if has_own else "latn"


def sections_of(language: str, folder: Path = FOLDER) -> dict[str, bytes]:
    """The files that the page fetches as text/LANGUAGE/SECTION.json, by section.

    What the translation lacks is there in English, and is listed under `english`.
    """
    english = english_messages(folder)
    if language == SOURCE_LANGUAGE:
        translation, locale = Translation(english), str(_source(folder).locale)
    else:
        translation = translation_of(language, folder)
        locale = f"{language}-u-nu-{digits_of(language, translation)}"
    direction = locale_of(language).text_direction
    messages = english | translation.messages
    if direction == "rtl":
        for key, wording in messages.items():
            in_order = with_runs_in_order if key in translation.messages else _left_to_right
            messages[key] = _each_form(in_order, wording)
    keys: dict[str, list[str]] = {}
    for key in english:
        keys.setdefault(key.partition(".")[0], []).append(key)
    return {
        section: compact_json(
            {
                "locale": tag_of(locale),
                "direction": direction,
                "messages": {key: messages[key] for key in keys[section]},
                "english": [key for key in keys[section] if key not in translation.messages],
            }
        )
        for section in keys
    }


@lru_cache(maxsize=1)
def _source(folder: Path) -> Catalog:
    return read_catalog(SOURCE_LANGUAGE, folder)


def compact_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _each_form(change: Callable[[str], str], wording: Wording) -> Wording:
    return change(wording) if isinstance(wording, str) else {name: change(wording[name]) for name in wording}


def _english(message: Message) -> Wording:
    return message.id if isinstance(message.id, str) else dict(zip(("one", "other"), message.id, strict=True))


def _left_to_right(text: str) -> str:
    return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def with_runs_in_order(message: str) -> str:
    """Keeps notation such as +{points}, 12-16 and --public-url left to right in a right-to-left text."""
    return _RUN.sub(lambda run: _left_to_right(run[0]) if _ORDERED.search(run[0]) else run[0], message)


def _compare(language: str, translated: Catalog, source: Catalog) -> Translation:
    english = {message.context: message for message in source if message.context}
    locale = locale_of(language)
    try:
        plurals = _Plurals(translated, locale)
    except ValueError as error:
        raise CatalogueError(f"{language}.po has a Plural-Forms that cannot be read: {error}") from error
    result = Translation(faults=plurals.header_faults())
    result.faults += [
        f"{message.context or message.id}: is unused, since en.po has no such key"
        for message in translated
        if message.id and message.context not in english
    ]
    keys = {message.context for message in translated}
    for key, original in english.items():
        message = translated.get(original.id, key)
        if key not in keys or (message is not None and not any(_forms(message.string))):
            result.missing.append(key)
        elif message is None or message.fuzzy or message.id != original.id:
            result.out_of_date.append(key)
        elif faults := _faults(message, plurals):
            result.faults += [f"{key}: {fault}" for fault in faults]
        else:
            forms = _forms(message.string)
            result.messages[key] = plurals.by_category(forms) if message.pluralizable else forms[0]
    return result


class _Plurals:
    """gettext numbers a language's plural forms, where `Intl` names them."""

    def __init__(self, catalog: Catalog, locale: Locale) -> None:
        index_of = gettext.c2py(catalog.plural_expr)
        self.number = catalog.num_plurals
        self.counts = [[n for n in _COUNTS if index_of(n) == index] for index in range(self.number)]
        self._pairs = {(locale.plural_form(n), index_of(n)) for n in _COUNTS}

    def header_faults(self) -> list[str]:
        categories, indexes = (set(column) for column in zip(*self._pairs, strict=True))
        if len(self._pairs) == len(categories) == len(indexes) and max(indexes) < self.number:
            return []
        return [f"Plural-Forms: must give one form to each of {', '.join(sorted(categories))}"]

    def by_category(self, forms: list[str]) -> dict[str, str]:
        named = {category: forms[index] for category, index in sorted(self._pairs) if index < len(forms)}
        return {"other": forms[-1], **named}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def _places(text: str) -> set[str]:
    return set(_PLACE.findall(text))


def _faults(message: Message, plurals: _Plurals) -> list[str]:
    english, forms = [_places(text) for text in _forms(message.id)], _forms(message.string)
    if not message.pluralizable:
        return _place_faults(forms[0], english[0], english[0])
    faults = []
    for index, counts in enumerate(plurals.counts):
        if index >= len(forms) or not forms[index]:
            faults.append(f"lacks the plural form msgstr[{index}]")
            continue
        # A form may leave out {count} if it is for one number only, or if the English singular does.
        may_omit_count = len(counts) == 1 or (counts == [0, 1] and "{count}" not in english[0])
        needed = english[1] - {"{count}"} if may_omit_count else english[1]
        allowed = english[0] | english[1]
        faults += [f"msgstr[{index}] {fault}" for fault in _place_faults(forms[index], needed, allowed)]
    return faults


def _place_faults(text: str, needed: set[str], allowed: set[str]) -> list[str]:
    places = _places(text)
    return [
        *(f"lacks the place {place}" for place in sorted(needed - places)),
        *(f"has {place}, which the English has not" for place in sorted(places - allowed)),
    ]
