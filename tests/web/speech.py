"""The language that a visitor reads: a real catalogue, or a pseudo-language made from the English."""

import atexit
import json
import re
import shutil
import tempfile
from functools import cache, cached_property
from pathlib import Path
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.pofile import write_po

from ludo.page import wording
from ludo.page.files import Languages, section_bodies

# They borrow the codes of Greek and Persian, so that what `Intl` adds has no Latin letter either.
PSEUDO, PSEUDO_RIGHT_TO_LEFT = "el", "fa"
_ALPHABETS = {
    PSEUDO: "áƀçđéƒğĥíĵķĺɱñóþǫŕšţúʋŵẋýžÁƁÇĐÉƑĞĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ",
    PSEUDO_RIGHT_TO_LEFT: "ابجدهفغحيژكلمنوپقرستوڤوخيز" * 2,
}
_LONGER_BY = 0.35
_OFFER = f"""document.addEventListener("readystatechange", () => {{
  document.documentElement.dataset.languages = "en {PSEUDO} {PSEUDO_RIGHT_TO_LEFT}";
}})"""
_ISOLATES = re.compile("[\u2066-\u2069]")


def without_isolates(text):
    return _ISOLATES.sub("", text)


def _disguised(text, language):
    """Vowels are doubled until it is long enough. Places stay."""
    pieces = re.split(r"(\{\w+\})", text)
    owed = 0.0
    for index in range(0, len(pieces), 2):
        letters = []
        for letter in pieces[index]:
            owed += _LONGER_BY if language == PSEUDO else 0
            extra = min(int(owed), 1) if letter in "aeiouy" else 0
            owed -= extra
            letters.append(letter * (1 + extra))
        pieces[index] = "".join(letters).translate(str.maketrans(ascii_letters, _ALPHABETS[language]))
    return "".join(pieces)


@cache
def pseudo_folder():
    """The English and both pseudo-languages. The one from right to left lacks `home.rolls`."""
    folder = Path(tempfile.mkdtemp(prefix="ludo-pseudo-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    shutil.copy(wording.FOLDER / "en.po", folder)
    english = [message for message in wording.read_catalog("en") if message.id]
    for language in _ALPHABETS:
        catalog = Catalog(locale=language, fuzzy=False)
        if language == PSEUDO_RIGHT_TO_LEFT:
            catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
        for message in english:
            forms = [
                _disguised(text, language) for text in (message.id if message.pluralizable else [message.id])
            ]
            if (language, message.context) != (PSEUDO_RIGHT_TO_LEFT, "home.rolls"):
                catalog.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
        with (folder / f"{language}.po").open("wb") as file:
            write_po(file, catalog, width=0)
    return folder


@cache
def _pseudo_bodies():
    folder = pseudo_folder()
    bodies = Languages(folder).bodies()
    for language in _ALPHABETS:
        bodies |= section_bodies(language, folder)
    return bodies


class Speech:
    def __init__(self, language):
        self.language = language
        self.is_pseudo = language in _ALPHABETS
        self.browser_locale = "en-US" if language == "en" else wording.tag_of(language)

    @cached_property
    def _messages(self):
        sections = wording.sections_of(self.language, pseudo_folder() if self.is_pseudo else wording.FOLDER)
        return {key: text for body in sections.values() for key, text in json.loads(body)["messages"].items()}

    @cached_property
    def _digits(self):
        own = sorted(set(re.findall(r"(?![0-9])\d", str(self._messages))))
        return {ord(str(int(digit))): digit for digit in own}

    def say(self, key, **values):
        numbers = {
            name: str(each).translate(self._digits) for name, each in values.items() if type(each) is int
        }
        return without_isolates(self._messages[key]).format(**values | numbers)

    def offer(self, context):
        """A server has no pseudo-language, so its files are handed to the browser here."""
        if not self.is_pseudo:
            return
        bodies = _pseudo_bodies()
        context.add_init_script(_OFFER)
        context.route(
            re.compile(rf"/text/(languages|({'|'.join(_ALPHABETS)})/\w+)\.json$"),
            lambda route: route.fulfill(body=bodies[route.request.url.split("/", 3)[3]]),
        )


@cache
def speech_of(language):
    return Speech(language)


ENGLISH = speech_of("en")
