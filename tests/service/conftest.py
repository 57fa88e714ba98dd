"""Each test here runs against every kind of log."""

import logging

import pytest
import sqlalchemy as sa

from ludo.server.storage import schema
from ludo.server.storage.database import open_database
from ludo.server.storage.log import SqlLog
from tests.support.host import Host
from tests.support.memory_log import MemoryLog


@pytest.fixture(scope="session")
def sqlite(tmp_path_factory):
    return open_database(f"sqlite:///{tmp_path_factory.mktemp('service') / 'games.db'}")


@pytest.fixture(scope="session")
def postgresql(postgres):
    return open_database(postgres.new_database("service"))


def in_memory():
    log = MemoryLog()
    return Host(lambda: log, lambda game_id, seq: log.games[game_id].bodies.__setitem__(seq - 1, "noise"))


def on_database(engine):
    def run(statement):
        with engine.begin() as connection:
            connection.execute(statement)

    def spoil(game_id, seq):
        run(sa.update(schema.events).filter_by(game_id=game_id, seq=seq).values(body="noise"))

    for table in (schema.games, schema.people, schema.clubs, schema.deleted_clubs):
        run(table.delete())
    return Host(lambda: SqlLog(engine), spoil)


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def host(request, caplog):
    host = in_memory() if request.param == "memory" else on_database(request.getfixturevalue(request.param))
    yield host
    host.stop()
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def client(host):
    return host.start()
