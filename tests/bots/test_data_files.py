import numpy as np
import pytest

from ludo import LudoError
from ludo.bots.data_files import (
    DATA_FOLDER,
    NETWORKS_FILE,
    TABLE_FILE,
    read_networks,
    read_table,
    write_networks,
)


def test_networks_survive_their_file(tmp_path):
    write_networks(tmp_path, read_networks(DATA_FOLDER))
    assert np.array_equal(read_networks(tmp_path), read_networks(DATA_FOLDER))


@pytest.mark.parametrize(("file", "limit"), [(NETWORKS_FILE, 2_000_000), (TABLE_FILE, 6_000_000)])
def test_the_shipped_files_stay_small(file, limit):
    assert (DATA_FOLDER / file).stat().st_size <= limit


@pytest.mark.parametrize(("file", "read"), [(NETWORKS_FILE, read_networks), (TABLE_FILE, read_table)])
@pytest.mark.parametrize(("stamp", "words"), [({"version": 99}, "version 99"), ({}, "an unknown version")])
def test_a_file_that_was_made_for_other_inputs_is_refused(tmp_path, file, read, stamp, words):
    with np.load(DATA_FOLDER / file) as shipped:
        arrays = {name: array for name, array in shipped.items() if name != "version"}
    np.savez(tmp_path / file, **arrays, **stamp)
    with pytest.raises(LudoError, match=f"{file} was made for {words} of the bots' inputs"):
        read(tmp_path)
