"""A translation held against the English: what can be shown, what is wanting, and what is wrong."""

import gettext
import re
from dataclasses import dataclass, field

from babel import Locale
from babel.messages import Catalog, Message

# A message, or its form for each plural category that `Intl.PluralRules` names.
Wording = str | dict[str, str]

# Nothing is counted in millions, for which French and Spanish may have a form of their own.
_COUNTS = range(1001)
_PLACE = re.compile(r"\{[^{}]*\}|[{}]")


@dataclass
class Translation:
    """Each message that is not among `messages` shows in English."""

    messages: dict[str, Wording] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    out_of_date: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def compare(translated: Catalog, source: Catalog, locale: Locale) -> Translation:
    english = {message.context: message for message in source if message.context}
    plurals = _Plurals(translated, locale)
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
        # Words can stand for the number where the form has just one, or as the English singular's do.
        is_plain = len(counts) == 1 or (counts == [0, 1] and "{count}" not in english[0])
        needed = english[1] - {"{count}"} if is_plain else english[1]
        allowed = english[0] | english[1]
        faults += [f"msgstr[{index}] {fault}" for fault in _place_faults(forms[index], needed, allowed)]
    return faults


def _place_faults(text: str, needed: set[str], allowed: set[str]) -> list[str]:
    places = _places(text)
    return [
        *(f"lacks the place {place}" for place in sorted(needed - places)),
        *(f"has {place}, which the English has not" for place in sorted(places - allowed)),
    ]
