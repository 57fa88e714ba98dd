"""The one release of Pyodide that the site is tested with, from npm or from a folder."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from ludo.core.errors import LudoError

VERSION = "314.0.8"
_SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_OTHER_WAY = f"unpack npm's package pyodide@{VERSION} and name its folder with --pyodide"


def from_folder(folder: Path) -> dict[str, bytes]:
    if missing := [name for name in _SHA256 if not (folder / name).is_file()]:
        raise LudoError(f"{folder} has no {missing[0]}: {_OTHER_WAY}")
    return _checked({name: (folder / name).read_bytes() for name in _SHA256}, str(folder))


def from_npm() -> dict[str, bytes]:
    """npm keeps what it downloads, so a second run needs no network."""
    npm = shutil.which("npm")
    if npm is None:
        raise LudoError(f"the site needs Pyodide: install Node.js, whose npm fetches it, or {_OTHER_WAY}")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--prefer-offline", "--loglevel=error"]
        packing = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if packing.returncode:
            cause = packing.stderr.strip().partition("\n")[0]
            raise LudoError(f"npm could not fetch Pyodide ({cause}): try again, or {_OTHER_WAY}")
        with tarfile.open(Path(folder, f"pyodide-{VERSION}.tgz")) as package:
            files = {name: package.extractfile(f"package/{name}") for name in _SHA256}
            return _checked({name: file.read() if file else b"" for name, file in files.items()}, "npm")


def _checked(files: dict[str, bytes], source: str) -> dict[str, bytes]:
    for name, content in files.items():
        if hashlib.sha256(content).hexdigest() != _SHA256[name]:
            raise LudoError(f"the {name} from {source} is not that of Pyodide {VERSION}: its hash differs")
    return files
