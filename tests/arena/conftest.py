import pytest

from ludo.arena.importing import homes


@pytest.fixture(autouse=True)
def leave_the_folders_of_bots_loaded_here(monkeypatch):
    """It asks for `monkeypatch` so as to run before that puts the path and the working folder back."""
    yield
    homes.forget()
