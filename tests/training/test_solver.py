import numpy as np

from ludo.bots.data_files import DATA_FOLDER, read_table, write_table
from ludo.bots.endgame import PAIRS
from ludo.training.solver import solve_endgames


def test_solving_the_last_stretch_again_gives_the_shipped_table():
    hindmost = 40  # From here on, pawns of opposite colours can no longer meet.
    behind = np.array([behind for ahead in range(58) for behind in range(ahead + 1)])
    solved = np.ix_(*[np.flatnonzero(behind >= hindmost)[:-1]] * 2)
    difference = solve_endgames(print, hindmost)[solved].astype(int) - read_table(DATA_FOLDER)[solved]
    assert difference.size > 25_000
    assert np.abs(difference).max() <= 1


def test_a_table_survives_its_file(tmp_path):
    table = np.random.default_rng(1).integers(0, 1 << 16, (PAIRS // 10, PAIRS), np.uint16)
    write_table(tmp_path, table)
    assert np.array_equal(read_table(tmp_path), table)
