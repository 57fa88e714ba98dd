"""Reads and writes the two files that training makes: the networks' weights and the endgame table."""

from functools import cache
from pathlib import Path

import numpy as np

from ludo.bots.endgame import Table
from ludo.bots.network import NETWORK_NAMES, WEIGHT_ROWS
from ludo.bots.vectors import Floats, aligned_zeros

DATA_FOLDER = Path(__file__).parent / "data"
NETWORKS_FILE = "networks.npz"
TABLE_FILE = "endgames.npz"


@cache
def read_networks(folder: Path) -> Floats:
    networks = aligned_zeros(len(NETWORK_NAMES), WEIGHT_ROWS)
    with np.load(folder / NETWORKS_FILE, allow_pickle=False) as arrays:
        networks[:] = [arrays[name] for name in NETWORK_NAMES]
    return networks


def write_networks(folder: Path, networks: Floats) -> None:
    duel, crowd, house = networks.astype(np.float16)
    np.savez_compressed(folder / NETWORKS_FILE, duel=duel, crowd=crowd, house=house)


@cache
def read_table(folder: Path) -> Table:
    with np.load(folder / TABLE_FILE, allow_pickle=False) as arrays:
        steps = arrays["high"].astype(np.uint16) << 8 | arrays["low"]
    table: Table = steps.cumsum(axis=0, dtype=np.uint16).cumsum(axis=1, dtype=np.uint16)
    return table


def write_table(folder: Path, table: Table) -> None:
    """Neighbouring positions are alike, so their differences, a byte at a time, pack far smaller."""
    steps = np.diff(np.diff(table, axis=0, prepend=np.uint16(0)), axis=1, prepend=np.uint16(0))
    np.savez_compressed(folder / TABLE_FILE, high=(steps >> 8).astype(np.uint8), low=steps.astype(np.uint8))
