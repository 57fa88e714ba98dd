"""Decisions about play: each reads a table, and gives an event or refuses."""

from ludo.core.engine.dice import checked_die
from ludo.core.errors import IllegalMoveError, RollError
from ludo.core.opening import roll_opening
from ludo.core.records.proof import proven_die
from ludo.core.text import listed
from ludo.tables import seating, views
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Event, Table


def start(table: Table, token_hash: str, contribution: str | None) -> Event:
    # Whoever asked for a rematch may start it, since the host may have gone home.
    if not (table.is_rematch and table.colors_of(token_hash)):
        seating.check_host(table, token_hash)
    seating.check_waiting(table)
    if empty := [color for color, seat in table.seats.items() if seat.kind == "open"]:
        raise RefusalError("conflict", f"The game cannot start while {listed(empty)} has no player.")
    event = {"type": "started", **seating.contributing(table, token_hash, contribution)}
    # The opening dice depend on this last contribution too.
    contributions = table.after({**event, "type": "contributed", "at": 0}).contributions
    opening = roll_opening(tuple(table.seats), lambda i: proven_die(table.keys.secret, contributions, i + 1))
    return {**event, "opening": [] if table.continued else [roll._asdict() for roll in opening]}


def roll(table: Table, token_hash: str, seq: int, die: int | None) -> Event:
    _check_turn(table, token_hash, seq)
    game = table.started_game
    if game.die is not None:
        message = f"{game.turn} has rolled a {game.die} and must move: {listed(game.legal_moves)}"
        raise RefusalError("illegal_move", message)
    if not table.own_dice:
        if die is not None:
            raise RefusalError("bad_request", "In this game the server rolls the die.")
        return fair_roll(table)
    if die is None:
        raise RefusalError("bad_request", "This game is played with your own dice: say what you threw.")
    try:
        return {"type": "roll", "color": game.turn, "die": checked_die(die)}
    except RollError as error:
        raise RefusalError("bad_request", str(error)) from None


def move(table: Table, token_hash: str, seq: int, text: str) -> Event:
    _check_turn(table, token_hash, seq)
    try:
        return legal_move(table, text)
    except IllegalMoveError as error:
        raise RefusalError("illegal_move", str(error)) from None


def undo(table: Table, token_hash: str, seq: int) -> Event:
    _check_seq(table, seq)
    if table.is_room:
        raise RefusalError("forbidden", "There is no undo in a room.")
    seating.check_host(table, token_hash)
    _check_playing(table)
    if not table.can_undo:
        raise RefusalError("conflict", "There is no choice to take back.")
    return {"type": "undo"}


def end(table: Table, token_hash: str) -> Event | None:
    seating.check_host(table, token_hash)
    return None if table.status == "over" else {"type": "ended"}


def fair_roll(table: Table) -> Event:
    """The die follows from the roll's place in the line of play, so undoing changes no die."""
    die = proven_die(table.keys.secret, table.contributions, table.rolls + 1)
    return {"type": "roll", "color": table.started_game.turn, "die": die}


def legal_move(table: Table, text: str) -> Event:
    game = table.started_game
    return {"type": "move", "color": game.turn, "move": str(game.copy().play(text))}


def time_out(table: Table) -> Event:
    return {"type": "timeout", "color": table.started_game.turn}


def _check_seq(table: Table, seq: int) -> None:
    if seq != table.seq:
        raise RefusalError("stale", "The game has moved on since then.", state=views.state(table))


def _check_playing(table: Table) -> None:
    if table.status != "playing":
        message = "The game is over." if table.status == "over" else "The game has not started."
        raise RefusalError("conflict", message, state=views.state(table))


def _check_turn(table: Table, token_hash: str, seq: int) -> None:
    _check_seq(table, seq)
    _check_playing(table)
    turn = table.started_game.turn
    if turn not in table.colors_of(token_hash):
        raise RefusalError("not_your_turn", f"It is {turn}'s turn.")
    if table.acting_bot is not None:
        raise RefusalError("not_your_turn", f"A bot is playing for {turn}.")
