import numpy as np

from ludo.bots.search.compiled import shipped_table
from ludo.training.solver import solve_endgames


def test_solving_the_last_stretch_again_gives_the_shipped_table():
    hindmost = 40  # From here on, pawns of opposite colours can no longer meet.
    behind = np.array([behind for ahead in range(58) for behind in range(ahead + 1)])
    solved = np.ix_(*[np.flatnonzero(behind >= hindmost)[:-1]] * 2)
    difference = solve_endgames(print, hindmost)[solved].astype(int) - shipped_table()[solved]
    assert difference.size > 25_000
    assert np.abs(difference).max() <= 1
