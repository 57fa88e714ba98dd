import gzip
from functools import partial

import numpy as np
import pytest

from ludo import LudoError
from ludo.bots.network.layout import DATA_FOLDER, read_weights, write_weights
from ludo.bots.search.compiled import networks_in, shipped_table, stored_table, stored_weights, weights_from
from ludo.bots.search.endgame import PAIRS, StoredTable, read_table, write_table


def test_a_network_survives_its_file(tmp_path):
    write_weights(tmp_path, "duel", stored_weights(networks_in(DATA_FOLDER)[0]))
    assert np.array_equal(weights_from(read_weights(tmp_path, "duel")), networks_in(DATA_FOLDER)[0])


def test_the_table_reads_the_same_with_and_without_numpy(tmp_path):
    write_table(tmp_path, stored_table(shipped_table()))
    stored = StoredTable(partial(read_table, tmp_path))
    for pairs in [
        (0, 0),
        (PAIRS - 1, PAIRS - 1),
        *np.random.default_rng(1).integers(PAIRS, size=(200, 2)).tolist(),
    ]:
        assert stored[tuple(pairs)] == shipped_table()[tuple(pairs)]


def test_the_shipped_files_stay_small():
    assert sum(file.stat().st_size for file in DATA_FOLDER.iterdir()) < 15_000_000


@pytest.mark.parametrize(
    ("file", "read"), [("duel.gz", partial(read_weights, name="duel")), ("endgames.gz", read_table)]
)
def test_a_file_that_was_made_for_other_inputs_is_refused(tmp_path, file, read):
    (tmp_path / file).write_bytes(gzip.compress(b"99\n" + bytes(64)))
    with pytest.raises(LudoError, match=f"{file} was made for version 99 of the bots' inputs"):
        read(tmp_path)
