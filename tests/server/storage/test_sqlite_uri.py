import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from ludo.server.storage.database import open_database
from ludo.server.storage.sqlite_files import sqlite_uri


@pytest.mark.skipif(sys.platform == "win32", reason="there these name real shares and drives")
@pytest.mark.parametrize("name", [r"\\nas\games\ludo.db", r"\\?\UNC\nas\games\ludo.db", r"C:\Zoë\ludo.db"])
def test_a_windows_path_reaches_the_system_as_it_was_written(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # here it is only an odd name for a file
    with closing(sqlite3.connect(sqlite_uri(PureWindowsPath(name), "rwc"), uri=True)):
        assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_database_whose_name_has_a_uris_signs_opens_again(tmp_path):
    url = f"sqlite:///{tmp_path / 'a #1 & b.db'}"
    open_database(url).dispose()
    open_database(url, may_create=False).dispose()
    assert [file.name for file in tmp_path.iterdir()] == ["a #1 & b.db"]
