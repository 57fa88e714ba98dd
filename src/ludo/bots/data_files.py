"""Reads and writes the two files that training makes: the networks' weights and the endgame table."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ludo.bots.endgame import TABLE_VERSION, Table
from ludo.bots.features import INPUTS_VERSION
from ludo.bots.network import NETWORK_NAMES, WEIGHT_ROWS
from ludo.bots.vectors import Floats, aligned_zeros
from ludo.core.errors import LudoError

DATA_FOLDER = Path(__file__).parent / "data"
NETWORKS_FILE = "networks.npz"
TABLE_FILE = "endgames.npz"


@cache
def read_networks(folder: Path) -> Floats:
    arrays = _read(folder / NETWORKS_FILE, INPUTS_VERSION)
    networks = aligned_zeros(len(NETWORK_NAMES), WEIGHT_ROWS)
    networks[:] = [arrays[name] for name in NETWORK_NAMES]
    return networks


def write_networks(folder: Path, networks: Floats) -> None:
    duel, crowd, house = networks.astype(np.float16)
    np.savez_compressed(folder / NETWORKS_FILE, version=INPUTS_VERSION, duel=duel, crowd=crowd, house=house)


@cache
def read_table(folder: Path) -> Table:
    arrays = _read(folder / TABLE_FILE, TABLE_VERSION)
    steps = arrays["high"].astype(np.uint16) << 8 | arrays["low"]
    table: Table = steps.cumsum(axis=0, dtype=np.uint16).cumsum(axis=1, dtype=np.uint16)
    return table


def write_table(folder: Path, table: Table) -> None:
    """Neighbouring positions are alike, so their differences, a byte at a time, pack far smaller."""
    steps = np.diff(np.diff(table, axis=0, prepend=np.uint16(0)), axis=1, prepend=np.uint16(0))
    high, low = (steps >> 8).astype(np.uint8), steps.astype(np.uint8)
    np.savez_compressed(folder / TABLE_FILE, version=TABLE_VERSION, high=high, low=low)


def _read(file: Path, version: int) -> dict[str, Any]:
    """A file's arrays. One made for other inputs could fit them in shape, and silently play badly."""
    with np.load(file, allow_pickle=False) as arrays:
        found = int(arrays["version"]) if "version" in arrays else None
        if found != version:
            made_for = "an unknown version" if found is None else f"version {found}"
            raise LudoError(
                f"{file} was made for {made_for} of the bots' inputs, but this code has version {version}: "
                "install Fair Ludo again or, in a clone, run scripts/train.py"
            )
        return dict(arrays)
