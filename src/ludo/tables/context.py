"""All that a decision knows beyond its table and its command."""

from typing import NamedTuple

from ludo.tables.presence import Presence


class Policy(NamedTuple):
    """What whoever runs the tables allows at each."""

    bots: tuple[str, ...]  # by name: no request can name code to load
    most_events: int


class Context(NamedTuple):
    now: float  # Unix seconds
    policy: Policy
    presence: Presence = Presence()
