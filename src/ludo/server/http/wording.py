"""The page's gettext catalogues as JSON, in a section for each first part of a key."""

import json
import re
from functools import lru_cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from ludo.server.http.translations import Translation, Wording, compare

FOLDER = Path(__file__).parents[2] / "web" / "text"
SOURCE_LANGUAGE = "en"
_OWN_DIGIT = re.compile(r"(?![0-9])\d")


class CatalogueError(ValueError):
    """A file that cannot be read as a language's catalogue at all."""


def languages(folder: Path = FOLDER) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.po"))


def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError) as error:
        raise CatalogueError(f"{language}.po is not named by a language's code, as de.po is") from error


def read_catalog(language: str, folder: Path = FOLDER) -> Catalog:
    try:
        with (folder / f"{language}.po").open("rb") as file:
            return read_po(file, abort_invalid=True)
    except (OSError, ValueError, PoFileError) as error:
        raise CatalogueError(f"{language}.po cannot be read: {error}") from error


def english_messages(folder: Path = FOLDER) -> dict[str, Wording]:
    return {message.context: _english(message) for message in _source(folder) if message.context}


def translation_of(language: str, folder: Path = FOLDER) -> Translation:
    locale, catalog = locale_of(language), read_catalog(language, folder)
    try:
        return compare(catalog, _source(folder), locale)
    except ValueError as error:
        raise CatalogueError(f"{language}.po has a Plural-Forms that cannot be read: {error}") from error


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
    keys: dict[str, list[str]] = {}
    for key in english:
        keys.setdefault(key.partition(".")[0], []).append(key)
    return {
        section: _compact(
            {
                "locale": locale.replace("_", "-"),
                "messages": {key: translation.messages.get(key, english[key]) for key in keys[section]},
                "english": [key for key in keys[section] if key not in translation.messages],
            }
        )
        for section in keys
    }


@lru_cache(maxsize=1)
def _source(folder: Path) -> Catalog:
    return read_catalog(SOURCE_LANGUAGE, folder)


def _compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _english(message: Message) -> Wording:
    return message.id if isinstance(message.id, str) else dict(zip(("one", "other"), message.id, strict=True))
