"""Games on more boards. No table changes: an older version must refuse them, and not call them damaged."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
