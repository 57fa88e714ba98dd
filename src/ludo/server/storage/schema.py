"""The tables as they stand after the last migration."""

import sqlalchemy as sa

REVISION = "0008"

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

# Those of a series, with the hash of each of their devices' tokens. It goes with the series' last game.
people = sa.Table(
    "people",
    metadata,
    sa.Column("series", sa.String(32), primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
)

# So that an invitation still leads to the rematch when its own game has gone.
deleted_games = sa.Table(
    "deleted_games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("series", sa.ForeignKey("people.series", ondelete="CASCADE"), nullable=False, index=True),
)

clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    # Rises with every change to the club or its games. The row's lock puts those changes in one order.
    sa.Column("version", sa.Integer, nullable=False),
    # Rises with the body alone, so that a game's end never makes a change of the body begin again.
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
)

# With no names: only which devices still worked, as the club's games outlive it.
deleted_clubs = sa.Table(
    "deleted_clubs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
)

# Not tied to `games`: a result outlives its game.
club_games = sa.Table(
    "club_games",
    metadata,
    sa.Column("game_id", sa.String(32), primary_key=True),
    sa.Column("club_id", sa.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    # The club's version when the row last changed, and when the game ended. Later come only its review,
    # and a result from a real board, which an organiser may enter in its place.
    sa.Column("changed", sa.Integer, nullable=False),
    sa.Column("finished", sa.Integer),
    sa.Column("hinted", sa.Boolean, nullable=False),  # unused, but SQLite before 3.35 cannot drop a column
    sa.Column("outcome", sa.Text, nullable=False),
    sa.Column("review", sa.Text),
    sa.Column("hinted_for", sa.Text),  # colours, with a space between them
    sa.Index("ix_club_games_changed", "club_id", "changed"),
    sa.Index("ix_club_games_finished", "club_id", "finished"),
)

# For the coach, and for an export that replays nothing. One goes with its game, once it is reviewed.
club_records = sa.Table(
    "club_records",
    metadata,
    sa.Column("game_id", sa.ForeignKey("club_games.game_id", ondelete="CASCADE"), primary_key=True),
    sa.Column("awaits_review", sa.Boolean, nullable=False, index=True),
    sa.Column("record", sa.Text, nullable=False),  # as a JSON string
)

# Those before the latest, which is in the club's body.
club_evenings = sa.Table(
    "club_evenings",
    metadata,
    sa.Column("club_id", sa.ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.Text, nullable=False),
)

# What the results add up to at one version. It only saves work, and any row may be deleted.
club_tallies = sa.Table(
    "club_tallies",
    metadata,
    sa.Column("club_id", sa.ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("basis", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("tally", sa.Text, nullable=False),
    sa.Column("histories", sa.Text, nullable=False),
)
