"""A table as others see it. Each field is named here, so nothing private goes out by default."""

import json
from collections.abc import Sequence

from pydantic_core import to_json

from ludo.core.game import record_of, state_of
from ludo.core.loading import position_of, starting_state
from ludo.core.move import PASS_MOVE
from ludo.core.rules import switches_of
from ludo.tables import game_views as shapes
from ludo.tables.game_views import Json
from ludo.tables.seats import Grant
from ludo.tables.table import Event, Table

_PUBLIC_FIELDS = {
    "joined": ("color", "name"),
    "seat": ("color",),
    "link": ("colors",),
    "roll": ("color", "die"),
    "move": ("color", "move"),
    "timeout": ("color",),
    "rematch": ("game",),
}
_STILL: Json = {"die": None, "moves": [], "may_decline": False}


def state(table: Table) -> Json:
    """The public state."""
    game, status = table.game, table.status
    return {
        "id": table.id,
        "seq": table.seq,
        "status": status,
        "position": game and str(game.position),
        "turn": game and game.turn,
        "legal_moves": [str(move) for move in game.legal_moves] if game and status == "playing" else [],
        "winner": game and game.winner,
        "places": game.places if game else [],
        "dice_hash": table.dice_hash,
    }


def room(table: Table) -> Json:
    return {
        "is_room": table.is_room,
        "is_rematch": table.is_rematch,
        "status": table.status,
        "ended": table.ended,
        **shapes.rules_shape(table.rules),
        "seats": {color: seat._asdict() for color, seat in table.seats.items()},
        "own_dice": table.own_dice,
        "turn_seconds": table.turn_seconds,
        "coach": table.coach,
        "undos": table.undos,
        "rematch": table.rematch,
        "dice": {
            "hash": table.dice_hash,
            "first": table.first_roll,
            "contributions": table.contributions,
            "secret": table.revealed_secret,
        },
    }


def board(table: Table) -> Json:
    shape = _waiting_board(table) if table.game is None else shapes.board_shape(table.game)
    return {**shape, **_STILL, "phase": "over"} if table.ended else shape


def summary(table: Table) -> Json:
    return {"id": table.id, "room": room(table), "board": board(table), "updated": table.updated}


def view(table: Table, grant: Grant, time_left: float | None) -> Json:
    """All that a page needs to draw a game. Its history takes a replay."""
    record = table.game and record_of(table.game)
    return {
        "id": table.id,
        "seq": table.seq,
        "room": room(table),
        "board": board(table),
        "opening": shapes.opening_shape(record) if record else [],
        "history": [entry for entry, _ in shapes.entry_shapes(record)] if record else [],
        "can_undo": table.can_undo,
        "time_left": time_left,
        "you": {"colors": grant.colors, "host": grant.is_host},
    }


def frame(before: Table, event: Event, table: Table, time_left: float | None) -> str:
    """The text that every socket is sent for the event that led from `before` to `table`."""
    kind = event["type"]
    fields = {name: event[name] for name in _PUBLIC_FIELDS.get(kind, ())}
    page = {"board": board(table), "can_undo": table.can_undo, "time_left": time_left}
    if kind == "roll":
        state_before = state_of(before.started_game)
        page["obstacles"] = shapes.obstacles_shape(state_before, event["die"], table.started_game)
    elif kind == "move":
        game = before.started_game
        played = next((move for move in game.legal_moves if str(move) == event["move"]), PASS_MOVE)
        page["move"] = shapes.move_shape(game, played)
    elif kind == "started":
        game = table.started_game
        fields = {"opening": shapes.opening_shape(record_of(game)), "turn": game.turn}
    if kind not in ("roll", "move") or table.status == "over":
        page["room"] = room(table)
    return to_json({"seq": table.seq, "type": kind, **fields, "page": page}).decode()


def past_frames(now: Table, bodies: Sequence[str], after: int, time_left: float | None) -> list[str]:
    """The frames after a seq and up to `now`, from a game's whole log."""
    events = [json.loads(body) for body in bodies[: now.seq]]
    table = Table(now.id, now.keys, events[0])
    frames = [frame(table, events[0], table, None)] if after < 1 else []
    for seq, event in enumerate(events[1:], start=2):
        if seq <= after:
            table.apply(event)
        else:
            before, table = table, table.after(event)
            frames.append(frame(before, event, table, time_left if seq == now.seq else None))
    return frames


def _waiting_board(table: Table) -> Json:
    if table.continued:
        pawns = table.continued.position.pawns
    else:
        players = tuple(table.seats)
        pawns = position_of(starting_state(players, table.rules, players[0]), switches_of(table.rules)).pawns
    nobody: Json = {"position": None, "turn": None, "winner": None, "winners": [], "places": []}
    return {"pawns": pawns, "phase": "waiting", "blockades": [], **_STILL, **nobody}
