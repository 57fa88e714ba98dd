"""The sockets that follow one game, and who is behind them."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import reduce

from ludo.tables.waiting import Presence

# More than a whole game between bots, which arrives as fast as it can be stored.
MAX_UNSENT = 4096
# Servers repeat their presence every 20 s. One that has missed two turns is taken for dead.
_REPORT_LIFE_SECONDS = 50


class Follower:
    """One socket's unsent frames. Adding never waits, so a slow reader holds up nobody."""

    def __init__(self, after: int) -> None:
        self.after = after
        self.token_hash: str | None = None
        self.close_code: int | None = None
        self.unsent: deque[str] = deque()
        self._news: asyncio.Future[None] | None = None
        self._send_at_once: Callable[[str], bool] | None = None
        self._room = MAX_UNSENT
        self._oldest_unsent: str | None = None

    def push_past(self, frames: list[str]) -> None:
        """Put what it missed ahead of what has happened since it arrived."""
        self.unsent.extendleft(reversed(frames))
        self._room += len(frames)

    async def rest(self, send_at_once: Callable[[str], bool]) -> None:
        """For a sender with nothing unsent. Frames go to `send_at_once` until it declines one, or a close."""
        self._send_at_once, self._news = send_at_once, asyncio.get_running_loop().create_future()
        await self._news

    def push(self, frame: str) -> None:
        if self.close_code is not None or (self._send_at_once and self._send_at_once(frame)):
            return
        if len(self.unsent) < self._room:
            self.unsent.append(frame)
            self._wake_sender()
        else:
            self._give_up()

    def drop_if_stalled(self) -> None:
        """Give up on a reader that has taken nothing since the last call."""
        oldest = self.unsent[0] if self.unsent else None
        if oldest is not None and oldest is self._oldest_unsent:
            self._give_up()
        self._oldest_unsent = oldest

    def close(self, code: int) -> None:
        self.close_code = code
        self._wake_sender()

    def _wake_sender(self) -> None:
        self._send_at_once = None  # or a later frame could pass those that wait
        if self._news is not None and not self._news.done():
            self._news.set_result(None)

    def _give_up(self) -> None:
        self.unsent.clear()
        self.close(1013)  # "try again": it reconnects, and reads the rest from the log


class Audience:
    def __init__(self) -> None:
        self.followers: set[Follower] = set()
        self.here = Presence(watched_from=time.time())  # at this server
        self._elsewhere: dict[str, tuple[Presence, float]] = {}

    def push(self, frame: str, seq: int | None = None) -> None:
        for follower in self.followers:
            if seq is None or seq > follower.after:
                follower.push(frame)

    def hear(self, server: str, presence: Presence) -> None:
        """Note who is connected to another server."""
        self._elsewhere[server] = (presence, time.time())

    def forget_silent_servers(self) -> bool:
        """Those who were connected to one count as having left when it was last heard."""
        oldest = time.time() - _REPORT_LIFE_SECONDS
        silent = {
            server: (presence.recounted((), heard), heard)
            for server, (presence, heard) in self._elsewhere.items()
            if heard < oldest and (presence.here or presence.watchers)
        }
        self._elsewhere |= silent
        return bool(silent)

    @property
    def everywhere(self) -> Presence:
        return reduce(Presence.joined_with, (presence for presence, _ in self._elsewhere.values()), self.here)
