"""Writes a frame straight to a WebSocket's connection.

Through ASGI, each follower of a game costs a task's wake-up, five layers of calls and a framing of its own.
"""

import asyncio
from functools import lru_cache

from starlette.types import Scope
from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol
from websockets.frames import Frame, Opcode

# Well below the backlog at which uvicorn makes a sender wait, so a slow reader still meets that wait.
_BACKLOG_BYTES = 16_384


class SocketProtocol(AutoWebSocketsProtocol):  # type: ignore[misc, valid-type]
    """uvicorn's own, which also leaves its transport in the scope's state."""

    app_state: dict[str, object]

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.app_state = {**self.app_state, "transport": transport}
        super().connection_made(transport)


def send_at_once(scope: Scope, text: str) -> bool:
    """False, with nothing sent, if the reader is behind or gone."""
    transport: asyncio.Transport = scope["state"]["transport"]
    if transport.is_closing() or transport.get_write_buffer_size() > _BACKLOG_BYTES:
        return False
    try:
        transport.write(_framed(text))
    except RuntimeError:  # Older versions of uvicorn shut a connection's writing side before they close it.
        return False
    return True


@lru_cache(maxsize=1)  # a game's followers are sent the same text one after another
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
