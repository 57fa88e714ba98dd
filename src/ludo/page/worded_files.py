"""The page's files that speak of every language: its index, its manifest and the picker's list."""

import html
import json
import logging
from pathlib import Path

from ludo.page import wording

LIST = "text/languages.json"
# By the id of its place in index.html, or its name in manifest.json.
NOTICES = {"unloaded": "common.unloaded", "outdated": "index.outdated"}
MANIFEST = {"name": "common.product", "description": "index.description"}

_log = logging.getLogger(__name__)


class WordedFiles:
    """A file that is no catalogue is logged, and its language is not offered."""

    def __init__(self, folder: Path = wording.FOLDER) -> None:
        self._translations: dict[str, dict[str, str]] = {}
        for language in wording.languages(folder):
            try:
                self._translations[language] = wording.few_messages(
                    language, {*NOTICES.values(), *MANIFEST.values()}, folder
                )
            except wording.CatalogueError as error:
                _log.warning("%s", error)
        self.languages = list(self._translations)

    def index(self, source: bytes) -> bytes:
        tags = " ".join(map(wording.tag_of, self.languages))
        text = source.decode().replace('data-languages="en"', f'data-languages="{tags}"')
        for name, key in NOTICES.items():
            others = "".join(f' data-in-{tag}="{html.escape(said)}"' for tag, said in self._of(key).items())
            text = text.replace(f'id="{name}"', f'id="{name}"{others}')
        return text.encode()

    def manifest(self, source: bytes) -> bytes:
        localized = {f"{name}_localized": self._of(key) for name, key in MANIFEST.items()}
        return wording.compact(json.loads(source) | localized)

    def listing(self) -> bytes:
        """In the order of their own names, which keeps each script together."""
        return wording.compact(sorted(map(_listed, self.languages), key=lambda each: each["name"]))

    def _of(self, key: str) -> dict[str, str]:
        return {wording.tag_of(name): said[key] for name, said in self._translations.items() if key in said}


def _listed(language: str) -> dict[str, str]:
    locale = wording.locale_of(language)
    name = locale.display_name or language
    return {
        "language": wording.tag_of(language),
        "name": name[0].upper() + name[1:],
        "direction": locale.text_direction,
    }
