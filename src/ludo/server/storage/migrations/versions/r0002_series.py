"""Each game's series: a first game and all of its rematches."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("series", sa.String(32), nullable=False, server_default=""))
    op.add_column("games", sa.Column("generation", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE games SET series = id")
    connection, follows = op.get_bind(), _rematches()
    place = sa.text("UPDATE games SET series = :series, generation = :generation WHERE id = :id")
    for first in follows.keys() - follows.values():
        game, generation = first, 0
        while game in follows:
            game, generation = follows.pop(game), generation + 1
            connection.execute(place, {"series": first, "generation": generation, "id": game})
    op.create_index("ix_games_series", "games", ["series"])


def _rematches() -> dict[str, str]:
    """Each game's rematch, of which there was at most one."""
    query = sa.text("SELECT game_id, body FROM events WHERE body LIKE :start")
    follows = {}
    for game, body in op.get_bind().execute(query, {"start": '{"type":"rematch",%'}):
        try:
            follows[game] = str(json.loads(body)["game"])
        except (ValueError, KeyError):
            continue  # a damaged game must not keep the others from opening
    return follows
