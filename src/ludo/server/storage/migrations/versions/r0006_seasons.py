"""Clubs gain entered results, seasons and privacy.

No table changes. An older version must refuse them: it would count withdrawn results and show private clubs.
"""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
