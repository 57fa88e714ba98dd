import pytest

from tests.support.client import client_for
from tests.support.server import ServerProcess


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that leave it running. Together they ask more than one visitor may."""
    limits = ("requests_per_minute", "analyses_per_minute", "clubs_per_hour", "club_changes_per_minute")
    roomy = [f"--limit={name}=1000000" for name in limits]
    with ServerProcess(tmp_path_factory.mktemp("server"), *roomy) as shared:
        yield shared
    assert "Traceback" not in shared.output, shared.output
    assert "Warning" not in shared.output, shared.output


@pytest.fixture(scope="session")
def client(server):
    with client_for(server) as shared:
        yield shared


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.db'}"
    return request.getfixturevalue("postgres").new_database()
