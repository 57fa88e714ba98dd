"""The rows of a database that a release stored, in an unmigrated database of either kind."""

import sqlite3
from contextlib import closing

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from tests.cases import FIXTURES


def kept_rows(stem, table):
    with closing(sqlite3.connect(f"{(FIXTURES / f'{stem}.db').as_uri()}?immutable=1", uri=True)) as kept:
        kept.row_factory = sqlite3.Row
        return [dict(row) for row in kept.execute(f"SELECT * FROM {table}")]


def fill(database, stem):
    engine = sa.create_engine(database.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        settings = Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "ludo.server.storage:migrations")
        command.upgrade(settings, kept_rows(stem, "alembic_version")[0]["version_num"])
        tables = sa.MetaData()
        tables.reflect(connection, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := kept_rows(stem, table.name):
                connection.execute(table.insert(), rows)
    engine.dispose()
