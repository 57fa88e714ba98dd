import numpy as np
import pytest

from ludo.bots.data_files import DATA_FOLDER, NETWORKS_FILE, TABLE_FILE, read_networks, write_networks


def test_networks_survive_their_file(tmp_path):
    write_networks(tmp_path, read_networks(DATA_FOLDER))
    assert np.array_equal(read_networks(tmp_path), read_networks(DATA_FOLDER))


@pytest.mark.parametrize(("file", "limit"), [(NETWORKS_FILE, 2_000_000), (TABLE_FILE, 6_000_000)])
def test_the_shipped_files_stay_small(file, limit):
    assert (DATA_FOLDER / file).stat().st_size <= limit
