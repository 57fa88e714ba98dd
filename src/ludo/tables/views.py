"""A table and its events as others see them. Each field is named here, so nothing private is sent."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import assert_never, cast

from ludo.core.game import record_of, state_of
from ludo.core.loading import starting_state
from ludo.core.move import PASS_MOVE
from ludo.core.position import position_of, switches_at
from ludo.core.rules import switches_of
from ludo.tables import events, people_views, protocol, waiting
from ludo.tables.apply import Step, apply, table_of
from ludo.tables.events import Event
from ludo.tables.game_views import (
    board_view,
    entry_views,
    move_view,
    obstacles_view,
    opening_view,
    proof_views,
    rules_view,
    shut_ramps,
    span_views,
)
from ludo.tables.people import Access, Rights
from ludo.tables.table import Table
from ludo.tables.waiting import Context


def state(table: Table) -> protocol.State:
    game, status = table.game, table.status
    return {
        "id": table.id,
        "seq": table.seq,
        "status": status,
        "position": str(game.position) if game else None,
        "turn": game.turn if game else None,
        "legal_moves": [str(move) for move in game.legal_moves] if game and status == "playing" else [],
        "winner": game.winner if game else None,
        "places": game.places if game else [],
        "dice_hash": table.dice_hash,
    }


def seat_state(table: Table, rights: Rights) -> dict[str, object]:
    colors = rights.colors
    handed_to_bot = [color for color in colors if table.seats[color].bot or color in table.resigned]
    return {**state(table), "colors": colors, "handed_to_bot": handed_to_bot, "rematch": table.rematch}


def room(table: Table) -> protocol.Room:
    games, wins = table.score
    return {
        "is_room": table.is_room,
        "is_rematch": table.is_rematch,
        "status": table.status,
        "ended": table.ended,
        "ended_by": table.ended_by,
        "is_ended_by_all": table.is_ended_by_all,
        "would_end": table.would_end,
        "is_paused": table.is_paused,
        **rules_view(table.rules, table.seats),
        "seats": {
            color: {"kind": seat.kind, "name": seat.name, "bot": seat.bot, "person": seat.person}
            for color, seat in table.seats.items()
        },
        "benched": [
            {"person": person, "name": each.name, "wins": each.wins} for person, each in table.benched.items()
        ],
        "awaits_readiness": table.awaits_readiness,
        "unready": table.unready,
        "own_dice": table.own_dice,
        "turn_seconds": table.turn_seconds,
        "coach": table.coach,
        "undos": table.undos,
        "rematch": table.rematch,
        "dice": _dice(table),
        "score": {"games": games, "wins": {color: wins.get(color, 0) for color in table.seats}},
        "club": cast(protocol.GameClub, asdict(table.club)) if table.club else None,
    }


def _dice(table: Table) -> protocol.Dice:
    seal = table.seal
    proofs = table.proofs(seal.first - 1)  # a page cuts them to the rolls that it has
    return {
        "hash": table.proof_hash,
        "first": seal.first,
        "contributions": seal.contributions,
        "secret": proofs[-1].secret if proofs else None,
        "restored": proofs[-1].restored if proofs else None,
        "restored_at": seal.restored_at,
        "takes_contributions": table.takes_contributions,
        "retired": proof_views(proofs[:-1]),
        "earlier": proof_views(record_of(table.continued).proofs if table.continued else ()),
        "own_rolls": span_views(table.own_rolls),
    }


def board(table: Table) -> protocol.Board:
    shown = _waiting_board(table) if table.game is None else board_view(table.game)
    if table.ended:
        shown.pop("hand", None)
        shown.pop("pawns_of", None)
        return {**shown, "phase": "over", "die": None, "moves": [], "may_decline": False}
    return shown


def summary(table: Table, token_hash: str, access: Access) -> protocol.Summary:
    rights = access.rights(table, token_hash)
    return {
        "id": table.id,
        "room": room(table),
        "board": board(table),
        "your_colors": rights.colors,
        "may_delete": rights.is_organiser or (rights.is_host and not access.has_stakes(table)),
        "updated": table.updated,
    }


def view(table: Table, token_hash: str | None, context: Context) -> protocol.View:
    """All that a page needs to draw a game. Its history takes a replay."""
    record = table.game and record_of(table.game)
    return {
        "id": table.id,
        "seq": table.seq,
        "room": room(table),
        "board": board(table),
        "opening": opening_view(record) if record else [],
        "history": [entry for entry, _ in entry_views(record)] if record else [],
        "can_undo": table.can_undo,
        "can_redo": table.can_redo,
        "at_limit": context.policy.is_at_limit(table),
        "last_jump": cast(protocol.Jump, table.last_jump._asdict()) if table.last_jump else None,
        **clocks(table, context),
        "you": people_views.you(table, token_hash, context),
    }


def presence(table: Table, context: Context) -> protocol.Presence:
    return {
        "type": "presence",
        "colors": [color for color in table.seats if color in context.presence.here],
        "watchers": context.presence.watchers,
        "restored_at": table.seal.restored_at,
        **clocks(table, context),
    }


def clocks(table: Table, context: Context | None) -> protocol.Clocks:
    """What is long past has no `context`, and no clock runs for it."""
    if context is None:
        return {"time_left": None, "waits": None}
    waits: protocol.Waits = {
        "at": context.now,
        "player": waiting.for_player(table, context),
        "host": waiting.for_host(table, context),
        "lobby": waiting.for_lobby(table, context),
    }
    is_shared = table.is_room or table.club is not None  # a member can come on a device of their own
    return {"time_left": waiting.time_left(table, context), "waits": waits if is_shared else None}


def _waiting_board(table: Table) -> protocol.Board:
    players = tuple(table.seats)
    if table.continued:
        position = table.continued.position
    else:
        position = position_of(
            starting_state(players, table.rules, players[0]), switches_of(table.rules, players)
        )
    view: protocol.Board = {
        "pawns": position.pawns,
        "position": None,
        "turn": None,
        "phase": "waiting",
        "die": None,
        "moves": [],
        "may_decline": False,
        "blockades": [],
        "winner": None,
        "winners": [],
        "places": [],
        "resigned": [],
    }
    if switches_at(position).shut_ramps:
        view["shut"] = shut_ramps(position)
    return view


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
        case events.SeatChanged() | events.TimedOut() | events.Resigned():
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
        case events.Restored():
            return {**sent, "type": event.type}
        case (
            events.Created()
            | events.Contributed()
            | events.Readied()
            | events.Unreadied()
            | events.EndOffered()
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
    running = clocks(table, context)
    page: protocol.PageUpdate = {
        "board": board(table),
        "can_undo": table.can_undo,
        "can_redo": table.can_redo,
        "at_limit": context is not None and context.policy.is_at_limit(table),
        "time_left": running["time_left"],
        "waits": running["waits"],
    }
    if table.seal.restored_at is not None:
        page["restored_at"] = table.seal.restored_at
    if isinstance(event, events.Rolled):
        page["obstacles"] = obstacles_view(state_of(before.started_game), event.die, table.started_game)
    elif isinstance(event, events.Moved):
        game = before.started_game
        played = next((move for move in game.legal_moves if str(move) == event.move), PASS_MOVE)
        page["move"] = move_view(game, played)
    is_play = isinstance(event, events.Rolled | events.Moved)
    if not is_play or table.status == "over" or table.would_end != before.would_end:
        page["room"] = room(table)
    return page
