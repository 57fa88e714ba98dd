"""A game while it is in memory."""

import asyncio
import time
from dataclasses import dataclass, field

from ludo.server.live.followers import Audience
from ludo.tables.table import Table


@dataclass(eq=False)
class LiveGame:
    """`table` is only ever replaced, under `lock`, by a later one whose events are all stored."""

    table: Table
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    audience: Audience = field(default_factory=Audience)
    used_at: float = field(default_factory=time.monotonic)

    @property
    def deadline(self) -> float | None:
        """When a bot steps in. The timer stands while no player is connected, then starts anew."""
        table = self.table
        if table.turn_seconds is None or not table.awaits_human:
            return None
        since = self.audience.everywhere.since
        return None if since is None else max(table.shown_at, since) + table.turn_seconds

    @property
    def time_left(self) -> float | None:
        deadline = self.deadline
        return None if deadline is None else round(max(deadline - time.time(), 0), 2)
