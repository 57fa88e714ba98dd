"""The ways in which a table says no, and the checks that several commands share. None changes a game."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from ludo.core.color import Color
from ludo.core.errors import IllegalMoveError, LudoError
from ludo.core.names import checked_name
from ludo.core.text import listed
from ludo.tables import waiting
from ludo.tables.table import Seat, Table
from ludo.tables.waiting import Context

# These are public, and so few and broad.
Code = Literal[
    "bad_request",
    "conflict",
    "forbidden",
    "illegal_move",
    "not_found",
    "not_your_turn",
    "rate_limited",
    "stale",
    "storage",
    "too_large",
    "unauthorized",
    "unavailable",
]

# Each reason's code, and its sentence for programs and the terminal. The page words a reason itself.
REASONS: dict[str, tuple[Code, str]] = {
    # Who may
    "only_host": ("forbidden", "Only the host can do that."),
    "only_players": ("forbidden", "Only a player can do that."),
    "not_your_seat": ("forbidden", "Only whoever plays {color} can do that."),
    "only_member_rematches": ("forbidden", "In a club's game, one of its members asks for the rematch."),
    "coach_is_off": ("forbidden", "The host has not turned the coach on in this room."),
    # The game's stage
    "not_started": ("conflict", "The game has not started."),
    "already_started": ("conflict", "The game has already started."),
    "not_over": ("conflict", "This game is not over yet."),
    "game_over": ("conflict", "The game is over."),
    "event_limit": ("conflict", "This game has reached the limit of {limit:,} events."),
    # Creating
    "unknown_seat": ("bad_request", "a seat is human, open or bot:NAME, not '{text}'"),
    "name_without_seat": ("bad_request", "{color} has a name, but is not playing"),
    "own_dice_in_room": ("bad_request", "a room is played on the server's dice, not on your own"),
    "record_has_other_players": ("bad_request", "the seats must be the record's players: {players}"),
    "record_is_finished": ("bad_request", "that game is over, so it can be replayed but not continued"),
    "record_too_long_to_continue": (
        "bad_request",
        "that game is too long to continue here: the limit is {limit:,} events",
    ),
    "record_lacks_proven_rolls": (
        "bad_request",
        "the record's proof covers rolls that it lacks: remove its dice- lines to go on",
    ),
    # Seats
    "room_full": ("conflict", "Every seat is taken."),
    "seat_taken": ("conflict", "The {color} seat is not free: choose {choices}."),
    "seats_empty": ("conflict", "The game cannot start while {colors} has no player."),
    "key_reused": ("bad_request", "That Idempotency-Key was used for a different request."),
    "contributions_full": ("conflict", "The dice take no more contributions."),
    "no_such_seat": ("bad_request", "{color} is not playing"),
    "not_a_rematch": ("conflict", "Only a room's rematch waits for its players to be ready."),
    "not_a_room": ("conflict", "That can be done only in a room."),
    "players_are_fixed": ("conflict", "A continued game keeps its players."),
    "seats_are_drawn": ("conflict", "A tournament's table keeps its players. A bot can play for one."),
    "stand_in_is_fixed": ("conflict", "Only the medium bot plays for a person."),
    "only_organiser_ends": ("forbidden", "Only the organiser can stop a tournament's game."),
    "nobody_to_link": ("conflict", "No person plays {color}."),
    "seat_has_changed": ("conflict", "The {color} seat has just changed, so nothing was done."),
    "not_holding_up": ("conflict", "The game is not waiting for {color} any more."),
    "seat_is_kept": ("forbidden", "The {color} seat is kept for a member of the club."),
    "game_has_stakes": ("forbidden", "A club's game cannot be changed like that once it has begun."),
    "cannot_end_alone": ("forbidden", "Only the club's organiser can stop this game. You can resign."),
    "which_seat_resigns": ("bad_request", "You hold several seats, so say which color resigns: {choices}."),
    # Other devices
    "link_is_void": ("forbidden", "That link no longer holds a seat."),
    "link_is_used": ("forbidden", "That link has been used already."),
    "link_from_club": ("forbidden", "A member moves to another device from the club's page."),
    "no_such_player": ("conflict", "That person is not a player here."),
    "not_away": ("conflict", "That player is here, so nobody can come back in their place."),
    "request_is_gone": ("conflict", "That request has been answered or withdrawn."),
    "own_request": ("forbidden", "Someone else must let you in."),
    # Talk
    "talk_is_off": ("forbidden", "The club's organiser has turned messages off."),
    "message_too_long": ("bad_request", "A message has at most {limit} characters."),
    "message_is_empty": ("bad_request", "The message is empty."),
    "nobody_to_nudge": ("conflict", "The game is not waiting for another player."),
    # Play
    "stale": ("stale", "The game has moved on since then."),
    "not_your_turn": ("not_your_turn", "It is {color}'s turn."),
    "bot_is_playing": ("not_your_turn", "A bot is playing for {color}."),
    "move_is_due": ("illegal_move", "{color} has rolled a {die} and must move: {choices}"),
    "server_rolls": ("bad_request", "In this game the server rolls the die."),
    "throw_is_missing": ("bad_request", "This game is played with your own dice: say what you threw."),
    "no_undo_in_rooms": ("forbidden", "There is no undo in a room."),
    "nothing_to_undo": ("conflict", "There is no choice to take back."),
    "nothing_to_redo": ("conflict", "There is nothing to redo."),
}


class RefusalError(LudoError):
    """A request that is turned down. `state` is the game as it stands, for a sender who is behind."""

    reasons: ClassVar = REASONS

    def __init__(self, reason: str, *, state: Mapping[str, object] | None = None, **values: object) -> None:
        self.code, sentence = self.reasons[reason]
        self.state = state or {}
        words = {name: _worded(name, value) for name, value in values.items()}
        super().__init__(sentence.format_map(words), reason=reason, **values)

    def __reduce__(self) -> tuple[object, ...]:
        """So that a worker process can raise one. By default its sentence would be taken for its reason."""
        return Exception.__new__, (type(self), *self.args), vars(self)


def code_of(error: LudoError) -> Code:
    if isinstance(error, RefusalError):
        return error.code
    return "illegal_move" if isinstance(error, IllegalMoveError) else "bad_request"


def refusal_view(error: LudoError) -> dict[str, object]:
    """The public `error` and `code`, and the page's `reason` and `values`."""
    state = error.state if isinstance(error, RefusalError) else {}
    return {
        **state,
        "error": str(error),
        "code": code_of(error),
        "reason": error.reason,
        "values": error.values,
    }


def _worded(name: str, value: object) -> object:
    return listed(value, "and" if name == "players" else "or") if isinstance(value, list) else value


def check_host(table: Table, by: str, context: Context) -> None:
    if not context.rights(table, by).is_host:
        raise RefusalError("only_host")


def check_controls(table: Table, by: str, context: Context) -> None:
    """The host has them, and while the host is away so has each player: no one of them can be relied on."""
    if not (context.rights(table, by).colors and waiting.for_host(table, context) == 0):
        check_host(table, by, context)


def check_player(table: Table, by: str, context: Context) -> None:
    if not context.rights(table, by).takes_part:
        raise RefusalError("only_players")


def check_no_stakes(table: Table, by: str, context: Context) -> None:
    if context.access.has_stakes(table) and not context.rights(table, by).is_organiser:
        raise RefusalError("game_has_stakes")


def check_unfinished(table: Table) -> None:
    if table.status == "over":
        raise RefusalError("game_over")


def check_waiting(table: Table) -> None:
    check_unfinished(table)
    if table.status != "waiting":
        raise RefusalError("already_started")


def checked_seat(table: Table, color: Color) -> Seat:
    if color not in table.seats:
        raise RefusalError("no_such_seat", color=color)
    return table.seats[color]


def check_seat_is_as_seen(table: Table, color: Color, seen: int | None) -> None:
    if seen is not None and table.seat_seqs.get(color, 0) > seen:
        raise RefusalError("seat_has_changed", color=color)


def optional_name(name: str | None) -> str | None:
    return checked_name(name) if name and name.strip() else None
