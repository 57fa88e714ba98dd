"""A game while it is in memory."""

import asyncio
import time
from dataclasses import dataclass, field

from ludo.server.live.followers import Audience
from ludo.tables.table import Table
from ludo.tables.waiting import Context, Policy


@dataclass(eq=False)
class LiveGame:
    """`table` is only ever replaced, under `lock`, by a later one whose events are all stored."""

    table: Table
    policy: Policy
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    audience: Audience = field(default_factory=Audience)
    used_at: float = field(default_factory=time.monotonic)

    def context(self) -> Context:
        return Context(time.time(), self.policy, self.audience.everywhere)
