"""The page's gettext catalogues as JSON, in a section for each first part of a key."""

import codecs
import io
import json
import re
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from ludo.page.direction import left_to_right, with_runs_in_order
from ludo.page.translations import Translation, Wording, compare

FOLDER = Path(__file__).parent / "static" / "text"
SOURCE_LANGUAGE = "en"
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_OWN_DIGIT = re.compile(r"(?![0-9])\d")


class CatalogueError(ValueError):
    """A file that cannot be read as a language's catalogue at all."""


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


def read_catalog(language: str, folder: Path = FOLDER, keys: Collection[str] = ()) -> Catalog:
    """With `keys`, only the header and the entries for those."""
    try:
        entries = _BLANK_LINE.split((folder / f"{language}.po").read_bytes().removeprefix(codecs.BOM_UTF8))
        marks = [b"Content-Type:", *(f'msgctxt "{key}"'.encode() for key in keys)]
        wanted = (entry for entry in entries if not keys or any(mark in entry for mark in marks))
        return read_po(io.BytesIO(b"\n\n".join(wanted)), abort_invalid=True)
    except (OSError, LookupError, ValueError, PoFileError) as error:
        raise CatalogueError(f"{language}.po cannot be read: {error}") from error


def english_messages(folder: Path = FOLDER) -> dict[str, Wording]:
    return {message.context: _english(message) for message in _source(folder) if message.context}


def translation_of(language: str, folder: Path = FOLDER) -> Translation:
    locale, catalog = locale_of(language), read_catalog(language, folder)
    return _compare(language, catalog, _source(folder), locale)


def _compare(language: str, translated: Catalog, source: Catalog, locale: Locale) -> Translation:
    try:
        return compare(translated, source, locale)
    except ValueError as error:
        raise CatalogueError(f"{language}.po has a Plural-Forms that cannot be read: {error}") from error


def few_messages(language: str, keys: Collection[str], folder: Path = FOLDER) -> dict[str, str]:
    """Those of these that are translated. To parse every catalogue whole would hold up the first page."""
    locale = locale_of(language)
    if language == SOURCE_LANGUAGE:
        return {}
    source, translated = (read_catalog(each, folder, keys) for each in (SOURCE_LANGUAGE, language))
    return {key: str(text) for key, text in _compare(language, translated, source, locale).messages.items()}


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
            in_order = with_runs_in_order if key in translation.messages else left_to_right
            messages[key] = _each_form(in_order, wording)
    keys: dict[str, list[str]] = {}
    for key in english:
        keys.setdefault(key.partition(".")[0], []).append(key)
    return {
        section: compact(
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


def compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _each_form(change: Callable[[str], str], wording: Wording) -> Wording:
    return change(wording) if isinstance(wording, str) else {name: change(wording[name]) for name in wording}


def _english(message: Message) -> Wording:
    return message.id if isinstance(message.id, str) else dict(zip(("one", "other"), message.id, strict=True))
