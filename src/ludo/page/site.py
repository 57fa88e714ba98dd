"""Builds the static site, and writes it to a folder.

Only index.html and the service worker keep their addresses from one version to the next. All the others have
a hash in theirs, so no cache can hand one version a file of another.
"""

import base64
import gzip
import hashlib
import html
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

from ludo import bots
from ludo.bots.network.layout import DATA_FOLDER
from ludo.core.boards import BOARDS
from ludo.core.errors import LudoError
from ludo.page import pyodide_files, wording
from ludo.page.files import Languages, section_bodies, static_files
from ludo.tables.game_views import catalog_view, geometry_view

INDEX = "index.html"
SERVICE_WORKER = "service-worker.js"
# How a later run recognises a site's index, and the files that it may remove.
INDEX_MARK = b" data-site="
OWN_NAMES = re.compile(r"ludo-(page|part-\w+)-[0-9a-f]{12}(\.bin)?")

# Small enough that a lost connection costs little, on a host that cannot resume a file.
PIECE_BYTES = 128 * 1024

_PACKAGE = Path(__file__).parents[1]
_RUN_ON_DEVICE = ("bots", "coach", "compiled", "core", "device", "service", "tables")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
_NOTICE = f"""Fair Ludo is under the MIT licence.

This site also holds Pyodide {pyodide_files.VERSION}, under the Mozilla Public License 2.0, and with it
CPython, under the Python Software Foundation License. Their files are repacked, and not otherwise changed.
The source and the licences are at https://github.com/pyodide/pyodide and https://github.com/python/cpython.
"""


def site_contents(pyodide: dict[str, bytes], server_url: str | None) -> dict[str, bytes]:
    """Every file by its address, in the order to write them: a file comes after those that it names."""
    parts: dict[str, bytes] = {}
    listing: dict[str, dict[str, object]] = {}
    for group, members in (("runtime", _runtime_parts(pyodide)), ("data", _data_parts())):
        listing[group] = {}
        for name, content in members.items():
            listing[group][name], pieces = _in_pieces(name, content)
            parts |= pieces
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}

    page = {address: path.read_bytes() for address, path in static_files().items()}
    languages = Languages()
    page |= languages.bodies()
    index, service_worker = page.pop(INDEX).decode(), page.pop(SERVICE_WORKER)
    page |= _answers_before_python()
    sections = {wording.tag_of(language): section_bodies(language) for language in languages.offered}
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
        "parts": [part for group in listing.values() for part in group.values()],
    }
    return {
        **parts,
        **{folder + address: content for address, content in files.items()},
        INDEX: index.encode(),
        SERVICE_WORKER: b"const VERSION = "
        + _json(version)
        + b";\n"
        + _without_imports(service_worker, page),
    }


def check_folder(folder: Path) -> None:
    index = folder / INDEX
    if folder.exists() and not folder.is_dir():
        raise LudoError(f"{folder} is a file: name a folder for the site")
    is_ours = index.is_file() and INDEX_MARK in index.read_bytes()
    if not is_ours and (taken := [name for name in (INDEX, SERVICE_WORKER) if (folder / name).exists()]):
        raise LudoError(f"{folder} has another site's {taken[0]}: name a folder of its own for this one")


def write_site(folder: Path, contents: dict[str, bytes]) -> None:
    """Replaces an earlier version, and keeps the publisher's own files. If interrupted, the site works."""
    for address, content in contents.items():
        path, draft = folder / address, folder / ".ludo-draft"
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    current = {address.partition("/")[0] for address in contents}
    for path in folder.iterdir():
        if OWN_NAMES.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _runtime_parts(pyodide: dict[str, bytes]) -> dict[str, bytes]:
    """What Python needs in order to start. The site's worker downloads and unpacks these itself.

    They are gzipped here, since a static host may compress nothing. Some hosts would unpack a file named .gz.
    """
    plain = {
        "wasm": pyodide["pyodide.asm.wasm"],
        "glue": pyodide["pyodide.asm.mjs"],
        "stdlib": _uncompressed(pyodide["python_stdlib.zip"]),
        "ludo": json.dumps(_sources()).encode(),
    }
    return {name: gzip.compress(content, compresslevel=6, mtime=0) for name, content in plain.items()}


def _data_parts() -> dict[str, bytes]:
    """The networks and the endgame table, which are gzipped already."""
    return {path.stem: path.read_bytes() for path in sorted(DATA_FOLDER.glob("*.gz"))}


def _in_pieces(name: str, content: bytes) -> tuple[dict[str, object], dict[str, bytes]]:
    """A large file's `Part`, as js/device/downloads.js describes it, and its pieces by address."""
    folder = f"ludo-part-{name}-{_hash(content)}"
    pieces = [content[start : start + PIECE_BYTES] for start in range(0, len(content), PIECE_BYTES)]
    hashes = list(map(_hash, pieces))
    part = {"folder": folder, "bytes": len(content), "piece_bytes": PIECE_BYTES, "pieces": hashes}
    return part, {f"{folder}/{each}.bin": piece for each, piece in zip(hashes, pieces, strict=True)}


def _without_imports(script: bytes, page: dict[str, bytes]) -> bytes:
    """A classic script, with each module that it imports copied in. Those may import nothing themselves."""

    def module(statement: re.Match[bytes]) -> bytes:
        return re.sub(rb"(?m)^export ", b"", page[statement[1].decode()])

    return re.sub(rb'(?m)^import [^;]* from "\./([^"]+)";', module, script)


def _sources() -> dict[str, str]:
    modules = [path for package in _RUN_ON_DEVICE for path in (_PACKAGE / package).rglob("*.py")]
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted([*_PACKAGE.glob("*.py"), *modules])
    }


def _uncompressed(archive: bytes) -> bytes:
    """Gzipped as a whole, its files take a seventh less room than compressed one by one."""
    whole = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(whole, "w") as target:
        for member in source.infolist():
            target.writestr(member, source.read(member), zipfile.ZIP_STORED)
    return whole.getvalue()


def _answers_before_python() -> dict[str, bytes]:
    """The API's answers that the first screen needs before Python has loaded."""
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
