"""A table as others see it. Each field is named here, so nothing private goes out by default."""

from ludo.core.game import record_of
from ludo.core.loading import position_of, starting_state
from ludo.core.rules import switches_of
from ludo.tables import protocol, timer
from ludo.tables.context import Context
from ludo.tables.game_views import board_view, entry_views, opening_view, rules_view
from ludo.tables.table import Table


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


def room(table: Table) -> protocol.Room:
    return {
        "is_room": table.is_room,
        "is_rematch": table.is_rematch,
        "status": table.status,
        "ended": table.ended,
        **rules_view(table.rules),
        "seats": {
            color: {"kind": seat.kind, "name": seat.name, "bot": seat.bot}
            for color, seat in table.seats.items()
        },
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


def board(table: Table) -> protocol.Board:
    shown = _waiting_board(table) if table.game is None else board_view(table.game)
    if table.ended:
        return {**shown, "phase": "over", "die": None, "moves": [], "may_decline": False}
    return shown


def summary(table: Table) -> protocol.Summary:
    return {"id": table.id, "room": room(table), "board": board(table), "updated": table.updated}


def view(table: Table, token_hash: str | None, context: Context) -> protocol.View:
    """All that a page needs to draw a game. Its history takes a replay."""
    record, grant = table.game and record_of(table.game), table.grant_of(token_hash)
    return {
        "id": table.id,
        "seq": table.seq,
        "room": room(table),
        "board": board(table),
        "opening": opening_view(record) if record else [],
        "history": [entry for entry, _ in entry_views(record)] if record else [],
        "can_undo": table.can_undo,
        "time_left": timer.time_left(table, context),
        "you": {"colors": grant.colors, "host": grant.is_host},
    }


def presence(table: Table, context: Context) -> protocol.Presence:
    return {
        "type": "presence",
        "colors": context.presence.colors,
        "watchers": context.presence.watchers,
        "time_left": timer.time_left(table, context),
    }


def _waiting_board(table: Table) -> protocol.Board:
    if table.continued:
        pawns = table.continued.position.pawns
    else:
        players = tuple(table.seats)
        pawns = position_of(starting_state(players, table.rules, players[0]), switches_of(table.rules)).pawns
    return {
        "pawns": pawns,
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
    }
