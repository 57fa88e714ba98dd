"""The page's gettext catalogues as JSON, in a section for each first part of a key."""

import gettext
import json
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parents[2] / "web" / "text"
SOURCE_LANGUAGE = "en"
# Between them, these fall in each plural category that whole numbers have in any language.
_SAMPLE_COUNTS = (1_000_000, *range(200, -1, -1))

# A message, or its form for each plural category that `Intl.PluralRules` names.
Wording = str | dict[str, str]


def languages(folder: Path = FOLDER) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.po"))


def messages_in(translation: Catalog, source: Catalog) -> dict[str, Wording]:
    """Every message by its key. One whose translation is missing or out of date stays English."""
    return {
        message.context: _translated(message, translation) or _english(message)
        for message in source
        if message.context
    }


def sections_of(language: str, folder: Path = FOLDER) -> dict[str, bytes]:
    """The files that the page fetches as text/LANGUAGE/SECTION.json, by section."""
    source = read_catalog(SOURCE_LANGUAGE, folder)
    translation = source if language == SOURCE_LANGUAGE else read_catalog(language, folder)
    sections: dict[str, dict[str, Wording]] = {}
    for key, wording in messages_in(translation, source).items():
        sections.setdefault(key.partition(".")[0], {})[key] = wording
    locale = str(translation.locale).replace("_", "-")
    return {name: _compact({"locale": locale, "messages": messages}) for name, messages in sections.items()}


def read_catalog(language: str, folder: Path = FOLDER) -> Catalog:
    with (folder / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def _compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _english(message: Message) -> Wording:
    return message.id if isinstance(message.id, str) else dict(zip(("one", "other"), message.id, strict=True))


def _translated(english: Message, translation: Catalog) -> Wording | None:
    message = translation.get(english.id, english.context)
    if message is None or message.fuzzy or message.id != english.id or not message.string:
        return None
    if isinstance(message.string, str):
        return message.string
    if not all(message.string):
        return None
    # gettext numbers a language's plural forms, where Intl names them.
    index_of, category_of = (
        gettext.c2py(translation.plural_expr),
        Locale.parse(translation.locale).plural_form,
    )
    forms = {category_of(count): message.string[index_of(count)] for count in _SAMPLE_COUNTS}
    return {"other": message.string[-1], **forms}
