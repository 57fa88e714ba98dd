"""The WebSocket: every event after a seq, in order, and then each as it happens."""

import asyncio
import json
from contextlib import suppress

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from ludo.core.text import whole_number
from ludo.server.http.limits import Allowance
from ludo.server.http.routes.access import charge_for_replay, services_of
from ludo.server.http.services import Services
from ludo.server.live.followers import Follower
from ludo.server.live.game import LiveGame
from ludo.server.storage.database import DatabaseError
from ludo.tables import ids, views
from ludo.tables.refusals import RefusalError, no_such_game

PATH = "/api/games/{id}/events"

_MESSAGES_PER_MINUTE = 240
_REACTIONS_IN_TEN_SECONDS = 5
_POLICY_VIOLATION = 1008


async def follow(websocket: WebSocket) -> None:
    """A refusal raised before the socket is accepted is sent as an HTTP answer by the guard."""
    services = services_of(websocket)
    after = whole_number(websocket.query_params.get("after", "0"))
    if after is None:
        raise RefusalError("bad_request", "after is the last seq that you have, or 0 for every event.")
    live = await services.hub.get_fresh(websocket.path_params["id"])
    # From here on the follower is sent each new event, so the past ends exactly at this table.
    table, follower = live.table, Follower(after)
    services.company.arrive(live, follower)
    try:
        if after < table.seq:
            charge_for_replay(websocket, table)
            bodies = await asyncio.to_thread(services.hub.log.events, table.id)
            if bodies is None:
                raise no_such_game()
            past = await asyncio.to_thread(views.past_frames, table, bodies, after, live.time_left)
            follower.push_past(past)
            del bodies, past  # this frame lives as long as the socket
        del table
        await websocket.accept()
        await _converse(websocket, services, live, follower)
    finally:
        services.company.leave(live, follower)


async def _converse(websocket: WebSocket, services: Services, live: LiveGame, follower: Follower) -> None:
    sending = asyncio.create_task(_send(websocket, follower))
    messages = Allowance(_MESSAGES_PER_MINUTE, 60, "messages")
    reactions = Allowance(_REACTIONS_IN_TEN_SECONDS, 10, "reactions")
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
                        await _greet(services, live, follower, ids.digest(token))
                    case {"type": "reaction", "reaction": str(reaction)}:
                        reactions.spend("")
                        services.company.react(live, follower, reaction)
    finally:
        sending.cancel()


async def _greet(services: Services, live: LiveGame, follower: Follower, token_hash: str) -> None:
    if token_hash not in live.table.grants:
        await services.hub.refresh(live)  # another server may have just given it out
    follower.token_hash = token_hash
    services.company.recount(live)


def _parse(message: Message) -> object:
    try:
        return json.loads(message.get("text") or "")
    except (ValueError, RecursionError):
        return None


async def _send(websocket: WebSocket, follower: Follower) -> None:
    # RuntimeError: the other end closed the socket a moment before this send.
    with suppress(WebSocketDisconnect, RuntimeError):
        while follower.unsent or follower.close_code is None:
            if follower.unsent:
                await websocket.send_text(follower.unsent.popleft())
            else:
                follower.has_news.clear()
                await follower.has_news.wait()
        await websocket.close(follower.close_code)
