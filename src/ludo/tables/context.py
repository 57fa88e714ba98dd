"""All that a decision knows beyond its table and its command."""

from typing import NamedTuple

from ludo.tables.presence import Presence
from ludo.tables.table import Table


class Policy(NamedTuple):
    """What whoever runs the tables allows at each."""

    bots: tuple[str, ...]  # by name: no request can name code to load
    most_events: int
    away_seconds: float  # the wait for someone who is not connected: long enough to answer a message
    stalled_seconds: float  # the wait for someone who is, and does nothing

    def is_at_limit(self, table: Table) -> bool:
        """Such a game stands still, bots and timer too, and can only be ended."""
        return table.size >= self.most_events


class Context(NamedTuple):
    now: float  # Unix seconds
    policy: Policy
    presence: Presence = Presence()
