"""The page's files and wording, by address."""

import logging
import re
from pathlib import Path, PurePosixPath

from ludo.page import wording
from ludo.page.worded_files import LIST, WordedFiles

_FOLDER = Path(__file__).parent / "static"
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


class Page:
    """Serves only the files that it listed, so no address can name a path of its own."""

    def __init__(self) -> None:
        self._paths = page_files()
        worded = WordedFiles()
        self._unread_languages = {wording.tag_of(language): language for language in worded.languages}
        self._bodies = worded_bodies(worded)

    def body_at(self, address: str) -> bytes | None:
        if address in self._paths and address not in self._bodies:
            self._bodies[address] = self._paths[address].read_bytes()
        elif (match := _SECTION_ADDRESS.fullmatch(address)) and match["language"] in self._unread_languages:
            self._read_language(match["language"])
        return self._bodies.get(address)

    def _read_language(self, tag: str) -> None:
        try:
            self._bodies |= section_bodies(self._unread_languages.pop(tag))
        except wording.CatalogueError as error:
            logging.getLogger(__name__).warning("%s", error)


def media_type_of(address: str) -> str:
    return _MEDIA_TYPES[PurePosixPath(address).suffix]


def worded_bodies(worded: WordedFiles) -> dict[str, bytes]:
    return {
        "index.html": worded.index((_FOLDER / "index.html").read_bytes()),
        "manifest.json": worded.manifest((_FOLDER / "manifest.json").read_bytes()),
        LIST: worded.listing(),
    }


def section_bodies(language: str, folder: Path = wording.FOLDER) -> dict[str, bytes]:
    sections = wording.sections_of(language, folder)
    return {f"text/{wording.tag_of(language)}/{name}.json": body for name, body in sections.items()}


def page_files() -> dict[str, Path]:
    """By address."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path for path in paths}
