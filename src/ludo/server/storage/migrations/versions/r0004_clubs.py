"""Clubs, with the outcomes of their games."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "club_games",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("club_id", sa.String(32), sa.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
        sa.Column("changed", sa.Integer, nullable=False),
        sa.Column("finished", sa.Integer),
        sa.Column("hinted", sa.Boolean, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("review", sa.Text),
    )
    op.create_index("ix_club_games_changed", "club_games", ["club_id", "changed"])
    op.create_index("ix_club_games_finished", "club_games", ["club_id", "finished"])
    op.create_table(
        "club_records",
        sa.Column(
            "game_id",
            sa.String(32),
            sa.ForeignKey("club_games.game_id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("awaits_review", sa.Boolean, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_index("ix_club_records_awaits_review", "club_records", ["awaits_review"])
    op.create_table(
        "club_evenings",
        sa.Column("club_id", sa.String(32), sa.ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "club_tallies",
        sa.Column("club_id", sa.String(32), sa.ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("basis", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("tally", sa.Text, nullable=False),
        sa.Column("histories", sa.Text, nullable=False),
    )
