"""Restored games. No table changes: an older version must refuse them, and not call them damaged."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass
