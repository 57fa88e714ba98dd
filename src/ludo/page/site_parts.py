"""The site's large files, which its worker downloads and unpacks itself.

A static host may compress nothing, so each is gzipped here. Some hosts would unpack one called .gz.
"""

import gzip
import io
import json
import zipfile
from pathlib import Path

import ludo
from ludo.bots.data_files import DATA_FOLDER

_PACKAGE = Path(ludo.__file__).parent
_RUN_ON_DEVICE = ("bots", "coach", "compiled", "core", "device", "service", "tables")


def runtime_parts(pyodide: dict[str, bytes]) -> dict[str, bytes]:
    """What Python needs in order to start."""
    plain = {
        "wasm": pyodide["pyodide.asm.wasm"],
        "glue": pyodide["pyodide.asm.mjs"],
        "stdlib": _uncompressed(pyodide["python_stdlib.zip"]),
        "ludo": json.dumps(_sources()).encode(),
    }
    return {name: gzip.compress(content, compresslevel=6, mtime=0) for name, content in plain.items()}


def data_parts() -> dict[str, bytes]:
    """The networks and the endgame table, which are gzipped already."""
    return {path.stem: path.read_bytes() for path in sorted(DATA_FOLDER.glob("*.gz"))}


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
