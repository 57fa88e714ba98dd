"""Cuts connections that have stopped reading.

Closing one in good order waits until all that it was sent has gone out, which is never. ASGI has no other way
to close, so this works on the server's own connections.
"""

import time
from typing import Any

import uvicorn

# Longer than a phone's usual gap in coverage. A page that is cut off reconnects, and misses nothing.
STALLED_SECONDS = 30
_TICKS_PER_LOOK = 10  # uvicorn ticks ten times a second


class WatchfulServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        # For each transport with a backlog: its bytes, and when they last fell.
        self._backlogs: dict[Any, tuple[int, float]] = {}

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_PER_LOOK == 0:
            self._cut_stalled_readers()
        return await super().on_tick(counter)

    def _cut_stalled_readers(self) -> None:
        now, earlier, self._backlogs = time.monotonic(), self._backlogs, {}
        for connection in list(self.server_state.connections):
            transport = connection.transport
            if unsent := transport.get_write_buffer_size():
                before, since = earlier.get(transport, (0, now))
                if unsent < before:
                    since = now
                self._backlogs[transport] = (unsent, since)
                if now - since > STALLED_SECONDS:
                    transport.abort()
