"""The WebSocket: every event after a seq, in order, and then each as it happens."""

import asyncio
import json
from contextlib import suppress
from functools import partial

from pydantic_core import to_json
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from ludo.core.text import whole_number
from ludo.server.http.direct_frames import send_at_once
from ludo.server.live.followers import Follower
from ludo.server.storage.database import DatabaseError
from ludo.server.storage.serializing import events_of
from ludo.server.storage.store import Store
from ludo.service import ids
from ludo.service.limits import Allowance
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServerRefusalError
from ludo.service.routes.routing import charge_for_replay, services_of
from ludo.service.service import Services
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table
from ludo.tables.views import past_event_views
from ludo.tables.waiting import Context

PATH = "/api/games/{id}/events"

_MESSAGES_PER_MINUTE = 240
_REACTIONS_IN_TEN_SECONDS = 5
_POLICY_VIOLATION = 1008


async def follow(websocket: WebSocket) -> None:
    """A refusal raised before the socket is accepted is sent as an HTTP answer by the guard."""
    services = services_of(websocket)
    after = whole_number(websocket.query_params.get("after", "0"))
    if after is None:
        raise ServerRefusalError("bad_after")
    live = await services.hub.get_fresh(websocket.path_params["id"])
    # From here on the follower is sent each new event, so the past ends exactly at this table.
    table, follower = live.table, Follower(after)
    services.attendance.arrive(live, follower)
    try:
        if after < table.seq:
            charge_for_replay(websocket, table)
            follower.push_past(await _past_frames(services.hub.store, table, after, live.context()))
        del table  # this frame lives as long as the socket
        await websocket.accept()
        await _converse(websocket, services, live, follower)
    finally:
        services.attendance.leave(live, follower)


async def _past_frames(store: Store, table: Table, after: int, context: Context) -> list[str]:
    bodies = await store.read(store.log.events, table.id)
    if bodies is None:
        raise ServerRefusalError("no_such_game")

    def replay() -> list[str]:
        views = past_event_views(table, events_of(table.id, bodies), after, context)
        return [to_json(view).decode() for view in views]

    return await asyncio.to_thread(replay)


async def _converse(websocket: WebSocket, services: Services, live: LiveGame, follower: Follower) -> None:
    sending = asyncio.create_task(_send(websocket, follower))
    messages = Allowance(_MESSAGES_PER_MINUTE, 60)
    reactions = Allowance(_REACTIONS_IN_TEN_SECONDS, 10)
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
                    case {"type": "shown", "seq": int(seq)}:
                        services.attendance.note_shown(live, follower, seq)
                    case {"type": "reaction", "reaction": str(reaction)}:
                        reactions.spend("")
                        services.attendance.react(live, follower, reaction)
    finally:
        sending.cancel()


async def _greet(services: Services, live: LiveGame, follower: Follower, token_hash: str) -> None:
    if token_hash not in live.table.grants:
        await services.hub.refresh(live)  # another server may have just given it out
    follower.token_hash = token_hash
    services.attendance.recount(live)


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
                await follower.rest(partial(send_at_once, websocket.scope))
        await websocket.close(follower.close_code)
