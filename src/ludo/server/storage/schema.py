"""The tables as they stand after the last migration."""

import sqlalchemy as sa

REVISION = "0003"

metadata = sa.MetaData()

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    # The dice secret, revealed at the end, and a key for derived tokens, never revealed.
    sa.Column("secret", sa.String(64), nullable=False),
    sa.Column("token_key", sa.String(64), nullable=False),
    # A game and its rematches share a series, which holds together when one of them is deleted.
    sa.Column("series", sa.String(32), nullable=False, index=True),
    sa.Column("generation", sa.Integer, nullable=False),
    # The rest repeats what the events say, so that a query can find games without replaying them.
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("awaits_bot", sa.Boolean, nullable=False, index=True),
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
