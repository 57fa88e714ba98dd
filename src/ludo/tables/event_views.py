"""An event as everyone who follows the game is sent it. No token's hash is among its fields."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ludo.core.game import record_of, state_of
from ludo.core.move import PASS_MOVE
from ludo.tables import events, protocol, views
from ludo.tables.apply import Step, apply, table_of
from ludo.tables.context import Context
from ludo.tables.events import Event
from ludo.tables.game_views import move_view, obstacles_view, opening_view
from ludo.tables.table import Table


def event_view(before: Table, step: Step, context: Context | None) -> protocol.GameEvent:
    event, table = step
    sent: protocol.SentEvent = {"seq": table.seq, "page": _page_update(before, step, context)}
    match event:
        case events.Rolled():
            return {**sent, "type": event.type, "color": event.color, "die": event.die}
        case events.Moved():
            return {**sent, "type": event.type, "color": event.color, "move": event.move}
        case events.Joined():
            return {**sent, "type": event.type, "color": event.color, "name": event.name}
        case events.SeatChanged() | events.TimedOut():
            return {**sent, "type": event.type, "color": event.color}
        # Under types that followers know already: on `undo` they fetch the state.
        case events.Redone():
            return {**sent, "type": "undo"}
        case events.Renamed():
            return {**sent, "type": "seat", "color": event.color}
        case events.Linked():
            return {**sent, "type": event.type, "colors": event.colors}
        case events.Started():
            game = table.started_game
            return {**sent, "type": event.type, "opening": opening_view(record_of(game)), "turn": game.turn}
        case events.Rematched():
            return {**sent, "type": event.type, "game": event.game}
        case (
            events.Created()
            | events.Contributed()
            | events.Readied()
            | events.Claimed()
            | events.SettingsChanged()
            | events.Undone()
            | events.Ended()
            | events.Enrolled()
        ):
            return {**sent, "type": event.type}
        case _:
            assert_never(event)


def past_event_views(
    now: Table, log: Sequence[Event], after: int, context: Context | None
) -> Iterator[protocol.GameEvent]:
    """The events after a seq and up to `now`, from a game's whole log."""
    table = table_of(now.id, now.keys, log[: max(after, 1)])
    for event in log[after : now.seq]:
        before, table = table, table if isinstance(event, events.Created) else apply(table, event)
        yield event_view(before, Step(event, table), context if table.seq == now.seq else None)


def _page_update(before: Table, step: Step, context: Context | None) -> protocol.PageUpdate:
    event, table = step
    clocks = views.clocks(table, context)
    page: protocol.PageUpdate = {
        "board": views.board(table),
        "can_undo": table.can_undo,
        "can_redo": table.can_redo,
        "at_limit": context is not None and context.policy.is_at_limit(table),
        "time_left": clocks["time_left"],
        "waits": clocks["waits"],
    }
    if isinstance(event, events.Rolled):
        page["obstacles"] = obstacles_view(state_of(before.started_game), event.die, table.started_game)
    elif isinstance(event, events.Moved):
        game = before.started_game
        played = next((move for move in game.legal_moves if str(move) == event.move), PASS_MOVE)
        page["move"] = move_view(game, played)
    if not isinstance(event, events.Rolled | events.Moved) or table.status == "over":
        page["room"] = views.room(table)
    return page
