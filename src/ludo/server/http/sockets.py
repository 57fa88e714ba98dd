"""The WebSocket: every event after a seq, in order, and then each as it happens."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from starlette.types import Message, Scope
from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol
from websockets.frames import Frame, Opcode

from ludo.core.text import whole_number
from ludo.server.http.endpoints import client_in
from ludo.service import ids
from ludo.service.limits import Allowance
from ludo.service.live_game import Follower, LiveGame
from ludo.service.log import DatabaseError
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.routing import EVENTS_PER_REQUEST, MOST_PASSES
from ludo.service.service import Service
from ludo.tables.refusals import RefusalError

PATH = "/api/games/{id}/events"

# More than a whole game between bots, which arrives as fast as it can be stored.
MAX_UNSENT = 4096
# Well below the backlog at which uvicorn makes a sender wait, so a slow reader still meets that wait.
_BACKLOG_BYTES = 16_384
_MESSAGES_PER_MINUTE = 240
_REACTIONS_IN_TEN_SECONDS = 5
# For the tokens that open a private club's game. The page sends two messages.
_GREETING_SECONDS = 10
_GREETINGS = 2
# Close codes.
_POLICY_VIOLATION = 1008
_TRY_AGAIN = 1013


async def follow(service: Service, websocket: WebSocket) -> None:
    """A refusal that is raised before the socket is accepted goes out as an HTTP answer."""
    after = whole_number(websocket.query_params.get("after", "0"))
    if after is None:
        raise ServiceRefusalError("bad_after")
    live = await service.hub.get_fresh(websocket.path_params["id"])
    after = live.table.resumed_after(after)
    follower = SocketFollower(after)
    if after < live.table.seq:
        service.meters.requests.spend(client_in(websocket.scope), live.table.size // EVENTS_PER_REQUEST)
    if live.club:
        await service.hub.directory.refresh([live])
    follower.is_invited = live.is_private and live.awaits_guest
    if is_accepted := not live.is_visible_to([]):
        await websocket.accept()
        if not await _shows_a_token(websocket, live, follower):
            with suppress(WebSocketDisconnect, RuntimeError):
                await websocket.close(_POLICY_VIOLATION)
            return
    # From here on the follower is sent each new event, so the past ends exactly at this table.
    service.attendance.arrive(live, follower)
    try:
        follower.push_past(await service.hub.past_frames(live, after))
        if not is_accepted:
            await websocket.accept()
        await _converse(websocket, service, live, follower)
    finally:
        service.attendance.leave(live, follower)


class SocketFollower(Follower):
    """One socket's unsent frames."""

    def __init__(self, after: int) -> None:
        super().__init__(after)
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

    async def wait_for_news(self, send_at_once: Callable[[str], bool]) -> None:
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

    def ping(self) -> None:
        """It also gives up on a reader that has taken nothing since the last."""
        oldest = self.unsent[0] if self.unsent else None
        if oldest is not None and oldest is self._oldest_unsent:
            self._give_up()
        self._oldest_unsent = oldest
        super().ping()

    def close(self, code: int) -> None:
        self.close_code = code
        self._wake_sender()

    def _wake_sender(self) -> None:
        self._send_at_once = None  # or a later frame could pass those that wait
        if self._news is not None and not self._news.done():
            self._news.set_result(None)

    def _give_up(self) -> None:
        self.unsent.clear()
        self.close(_TRY_AGAIN)  # it reconnects, and reads the rest from the log


async def _shows_a_token(websocket: WebSocket, live: LiveGame, follower: SocketFollower) -> bool:
    """A browser cannot set a socket's headers, so nothing is sent until a message has opened the game."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_GREETING_SECONDS):
            for _ in range(_GREETINGS):
                match _parse(message := await websocket.receive()):
                    case {"type": "hello", "token": str(token)}:
                        follower.token_hash = ids.digest(token)
                    case {"type": "tokens", "tokens": str(tokens)}:
                        follower.passes = _hashes(tokens)
                if message["type"] != "websocket.receive":
                    return False
                if live.is_visible_to([follower.token_hash, *follower.passes]):
                    return True
    return False


def _hashes(tokens: str) -> list[str]:
    return [ids.digest(token) for token in tokens.split()[:MOST_PASSES]]


async def _converse(websocket: WebSocket, service: Service, live: LiveGame, follower: SocketFollower) -> None:
    sending = asyncio.create_task(_send(websocket, follower))
    messages = Allowance(_MESSAGES_PER_MINUTE, 60, service.clock)
    reactions = Allowance(_REACTIONS_IN_TEN_SECONDS, 10, service.clock)
    try:
        while (message := await websocket.receive())["type"] == "websocket.receive":
            try:
                messages.spend("")
            except RefusalError:
                follower.close(_POLICY_VIOLATION)
                continue
            with suppress(RefusalError, DatabaseError):
                match _parse(message):
                    case {"type": "hello", "token": str(token)}:
                        await service.attendance.identify(live, follower, ids.digest(token))
                    case {"type": "tokens", "tokens": str(tokens)}:
                        follower.passes = _hashes(tokens)
                    case {"type": "shown", "seq": int(seq)}:
                        service.attendance.note_shown(live, follower, seq)
                    case {"type": "reaction", "reaction": str(reaction)}:
                        reactions.spend("")
                        service.attendance.react(live, follower, reaction)
    finally:
        sending.cancel()


def _parse(message: Message) -> object:
    try:
        return json.loads(message.get("text") or "")
    except (ValueError, RecursionError):
        return None


async def _send(websocket: WebSocket, follower: SocketFollower) -> None:
    # RuntimeError: the other end closed the socket a moment before this send.
    with suppress(WebSocketDisconnect, RuntimeError):
        while follower.unsent or follower.close_code is None:
            if follower.unsent:
                await websocket.send_text(follower.unsent.popleft())
            else:
                await follower.wait_for_news(partial(send_at_once, websocket.scope))
        await websocket.close(follower.close_code)


# Frames go straight to a connection that is keeping up. Through ASGI, each follower of a game would cost a
# task's wake-up, five layers of calls and a framing of its own, and the server would carry a quarter less.


class SocketProtocol(AutoWebSocketsProtocol):  # type: ignore[misc, valid-type]
    """uvicorn's own, which also leaves its transport in the scope's state."""

    app_state: dict[str, object]

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.app_state = {**self.app_state, "transport": transport}
        super().connection_made(transport)


def send_at_once(scope: Scope, text: str) -> bool:
    """False, with nothing sent, if the reader is behind or gone."""
    transport: asyncio.Transport | None = scope["state"].get("transport")  # which only uvicorn has
    if transport is None or transport.is_closing() or transport.get_write_buffer_size() > _BACKLOG_BYTES:
        return False
    try:
        transport.write(_framed(text))
    except RuntimeError:  # Older versions of uvicorn shut a connection's writing side before they close it.
        return False
    return True


@lru_cache(maxsize=1)  # a game's followers are sent the same text one after another
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
