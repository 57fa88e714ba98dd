"""Games with dice in hand, and more switches. No table changes: an older version must refuse them by name."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass
