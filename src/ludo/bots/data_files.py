"""The files that training makes: each network's weights, and the endgame table.

Each is gzipped, and holds a line with its version and then bare numbers, so reading one needs no NumPy.
"""

import gzip
from pathlib import Path

from ludo.bots.network.features import INPUTS_VERSION
from ludo.bots.search.endgame import TABLE_VERSION
from ludo.core.errors import LudoError, excerpt

DATA_FOLDER = Path(__file__).parent / "data"
_TABLE_FILE = "endgames.gz"


def read_weights(folder: Path, name: str) -> bytes:
    """Little-endian half-precision floats, row by row."""
    return _read(folder / f"{name}.gz", INPUTS_VERSION)


def write_weights(folder: Path, name: str, weights: bytes) -> None:
    _write(folder / f"{name}.gz", INPUTS_VERSION, weights)


def read_table(folder: Path) -> bytes:
    """In the form that `endgame.StoredTable` describes."""
    return _read(folder / _TABLE_FILE, TABLE_VERSION)


def write_table(folder: Path, table: bytes) -> None:
    _write(folder / _TABLE_FILE, TABLE_VERSION, table)


def _read(file: Path, version: int) -> bytes:
    """One made for other inputs could fit them in shape, and silently play badly."""
    found, _, numbers = gzip.decompress(file.read_bytes()).partition(b"\n")
    if found != b"%d" % version:
        raise LudoError(
            f"{file} was made for version {excerpt(found.decode('latin-1'))} of the bots' inputs, but this "
            f"code has version {version}: install Fair Ludo again or, in a clone, run scripts/train.py"
        )
    return numbers


def _write(file: Path, version: int, numbers: bytes) -> None:
    file.write_bytes(gzip.compress(b"%d\n" % version + numbers, mtime=0))
