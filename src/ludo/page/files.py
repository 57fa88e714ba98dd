"""The page's files by address: those in static/, and those that are made from the catalogues."""

import html
import json
import logging
import re
from functools import cached_property
from pathlib import Path, PurePosixPath

from ludo.page import wording

# Messages that are shown with no catalogue loaded, by their id in index.html or their name in manifest.json.
# They come first in each catalogue, since parsing all the catalogues whole would delay the first page.
NOTICES = {"unloaded": "common.unloaded", "outdated": "index.outdated"}
MANIFEST = {"name": "common.product", "description": "index.description"}

_FOLDER = Path(__file__).parent / "static"
_LANGUAGE_LIST = "text/languages.json"
# Not `mimetypes`: on Windows it reads the registry, which often has .js wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_SECTION_ADDRESS = re.compile(r"text/(?P<language>[^/]+)/[^/]+\.json")

_log = logging.getLogger(__name__)


class Page:
    """Reads each file when it is first asked for. It serves only listed files, so no address can escape."""

    def __init__(self) -> None:
        self._paths = static_files()
        self._bodies: dict[str, bytes] = {}
        self._unread_languages = {wording.tag_of(language): language for language in wording.languages()}

    def body_at(self, address: str) -> bytes | None:
        if address in ("index.html", "manifest.json", _LANGUAGE_LIST):
            return self._multilingual[address]
        if address in self._paths and address not in self._bodies:
            self._bodies[address] = self._paths[address].read_bytes()
        elif (match := _SECTION_ADDRESS.fullmatch(address)) and match["language"] in self._unread_languages:
            try:
                self._bodies |= section_bodies(self._unread_languages.pop(match["language"]))
            except wording.CatalogueError as error:
                _log.warning("%s", error)
        return self._bodies.get(address)

    @cached_property
    def _multilingual(self) -> dict[str, bytes]:
        return Languages().bodies()


class Languages:
    """The languages on offer, and the files that name them all. A broken catalogue is logged and left out."""

    def __init__(self, folder: Path = wording.FOLDER) -> None:
        self._translations: dict[str, dict[str, str]] = {}
        keys = {*NOTICES.values(), *MANIFEST.values()}
        for language in wording.languages(folder):
            try:
                self._translations[language] = wording.leading_messages(language, keys, folder)
            except wording.CatalogueError as error:
                _log.warning("%s", error)
        self.offered = list(self._translations)

    def bodies(self) -> dict[str, bytes]:
        manifest = json.loads((_FOLDER / "manifest.json").read_bytes())
        manifest |= {f"{name}_localized": self._by_tag(key) for name, key in MANIFEST.items()}
        # Sorting by each language's own name keeps each script together.
        listing = sorted(map(_picker_entry, self.offered), key=lambda entry: entry["name"])
        return {
            "index.html": self._index(),
            "manifest.json": wording.compact_json(manifest),
            _LANGUAGE_LIST: wording.compact_json(listing),
        }

    def _index(self) -> bytes:
        tags = " ".join(map(wording.tag_of, self.offered))
        index = (_FOLDER / "index.html").read_text(encoding="utf-8")
        index = index.replace('data-languages="en"', f'data-languages="{tags}"')
        for name, key in NOTICES.items():
            others = (f' data-in-{tag}="{html.escape(text)}"' for tag, text in self._by_tag(key).items())
            index = index.replace(f'id="{name}"', f'id="{name}"{"".join(others)}')
        return index.encode()

    def _by_tag(self, key: str) -> dict[str, str]:
        return {wording.tag_of(name): each[key] for name, each in self._translations.items() if key in each}


def _picker_entry(language: str) -> dict[str, str]:
    locale = wording.locale_of(language)
    name = locale.display_name or language
    return {
        "language": wording.tag_of(language),
        "name": name[0].upper() + name[1:],
        "direction": locale.text_direction,
    }


def media_type_of(address: str) -> str:
    return _MEDIA_TYPES[PurePosixPath(address).suffix]


def section_bodies(language: str, folder: Path = wording.FOLDER) -> dict[str, bytes]:
    sections = wording.sections_of(language, folder)
    return {f"text/{wording.tag_of(language)}/{name}.json": body for name, body in sections.items()}


def static_files() -> dict[str, Path]:
    """By address."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path for path in paths}
