"""Every file of the site, by its address.

Only index.html and the service worker keep their addresses from one version to the next. All the others have
a hash in theirs, so no cache can hand one version a file of another.
"""

import base64
import hashlib
import html
import json
import re

from ludo import bots
from ludo.core.boards import BOARDS
from ludo.page import pyodide_files, wording
from ludo.page.files import page_files, section_bodies, worded_bodies
from ludo.page.site_parts import data_parts, runtime_parts
from ludo.page.worded_files import WordedFiles
from ludo.tables.game_views import catalog_view, geometry_view

INDEX = "index.html"
SERVICE_WORKER = "service-worker.js"
# How a later run knows the index of a site, and the other names that are its to remove.
INDEX_MARK = b" data-site="
OWN_NAMES = re.compile(r"ludo-(page|part-\w+)-[0-9a-f]{12}(\.bin)?")

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
_NOTICE = f"""Fair Ludo is under the MIT licence.

This site also holds Pyodide {pyodide_files.VERSION}, under the Mozilla Public License 2.0, and with it
CPython, under the Python Software Foundation License. Their files are repacked, and not otherwise changed.
The source and the licences are at https://github.com/pyodide/pyodide and https://github.com/python/cpython.
"""


def site_contents(pyodide: dict[str, bytes], server_url: str | None) -> dict[str, bytes]:
    """In the order in which to write them: a file comes after those that it names."""
    parts: dict[str, bytes] = {}
    listing = {}
    for group, members in (("runtime", runtime_parts(pyodide)), ("data", data_parts())):
        addresses = {name: f"ludo-part-{name}-{_hash(content)}.bin" for name, content in members.items()}
        parts |= {addresses[name]: content for name, content in members.items()}
        listing[group] = {name: {"file": addresses[name], "bytes": len(members[name])} for name in members}
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}

    page = {address: path.read_bytes() for address, path in page_files().items()}
    worded = WordedFiles()
    page |= worded_bodies(worded)
    index, service_worker = page.pop(INDEX).decode(), page.pop(SERVICE_WORKER)
    page |= _answers_before_python()
    sections = {wording.tag_of(language): section_bodies(language) for language in worded.languages}
    page["manifest.json"] = _json(json.loads(page["manifest.json"]) | {"start_url": "../", "scope": "../"})
    page["parts.json"] = _json({**listing, "lock": lock})
    page["pyodide.js"] = pyodide["pyodide.mjs"]  # Not every host knows .mjs for a script.
    page["licences.txt"] = _NOTICE.encode()

    files = page | {address: body for bodies in sections.values() for address, body in bodies.items()}
    hashes = {address: _integrity(content) for address, content in sorted(files.items())}
    folder = f"ludo-page-{_hash(_json(hashes))}/"
    index = _site_index(index, folder, server_url)
    version = {
        "index": index,
        "folder": folder,
        "page": {folder + address: hashes[address] for address in page},
        "wording": {
            tag: {folder + address: hashes[address] for address in sections[tag]} for tag in sections
        },
        "parts": {address: _integrity(content) for address, content in parts.items()},
    }
    return {
        **parts,
        **{folder + address: content for address, content in files.items()},
        INDEX: index.encode(),
        SERVICE_WORKER: b"const VERSION = " + _json(version) + b";\n" + service_worker,
    }


def _answers_before_python() -> dict[str, bytes]:
    """What the first screen asks for."""
    boards = {f"boards/{name}": geometry_view(board) for name, board in BOARDS.items()}
    answers = {"catalog": catalog_view(bots.NAMES), **boards}
    return {f"answers/{route}.json": _json(answer) for route, answer in answers.items()}


def _site_index(index: str, folder: str, server_url: str | None) -> str:
    index = re.sub(r'\b(href|src)="', rf'\1="{folder}', index)
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}" />'
    index = index.replace("<title>", f"{policy}\n    <title>")
    return index.replace("<html", f'<html{INDEX_MARK.decode()}"{html.escape(server_url or "")}"')


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
