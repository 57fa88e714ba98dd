"""The first events of a new game, or of one that continues a record."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ludo.core.bot_names import bot_in_seat, checked_bot
from ludo.core.color import Color, parse_color, seat_players
from ludo.core.errors import excerpt
from ludo.core.game import replay
from ludo.core.records.reading import read_record
from ludo.core.records.record import Record, write_record
from ludo.core.rules import Rules, check_players
from ludo.core.text import tidy
from ludo.tables import lobby
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.checks import optional_name
from ludo.tables.club_tie import ClubTie
from ludo.tables.commands import Start
from ludo.tables.context import Context
from ludo.tables.events import Created
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Grant, Seat
from ludo.tables.table import Keys


@dataclass(frozen=True, slots=True)
class NewGame:
    """As it was asked for: nothing in it has been checked."""

    by: str
    seats: Mapping[str, str]  # by colour: `human`, `open` or `bot:NAME`
    rules: str = "classic"
    start: bool = True
    names: Mapping[str, str | None] = field(default_factory=dict)
    own_dice: bool = False
    turn_seconds: int | None = None
    coach: bool = False
    record: str | None = None
    club: ClubTie | None = None  # but for this, which the club has checked


def create(game_id: str, keys: Keys, wish: NewGame, context: Context) -> list[Step]:
    """The steps to store, all or none."""
    created = _created(wish, context)
    table = table_of(game_id, keys, [created])
    started = lobby.start(table, Start(wish.by), context) if wish.start and not table.is_room else []
    return [Step(created, table), *steps_from(table, started)]


def _created(wish: NewGame, context: Context) -> Created:
    players = seat_players(wish.seats)
    record = None if wish.record is None else _continued(wish.record, players, context.policy.most_events)
    rules = record.rules if record else Rules(wish.rules)
    check_players(rules, players)
    names = {parse_color(color): optional_name(name) for color, name in wish.names.items()}
    if absent := [color for color, name in names.items() if name and color not in players]:
        raise RefusalError("name_without_seat", color=absent[0])
    if record:
        names = {**record.names, **names}
    kinds = {parse_color(color): kind for color, kind in wish.seats.items()}
    seats = {color: _seat(kinds[color], names.get(color), context) for color in players}
    is_room = any(seat.kind == "open" for seat in seats.values())
    if is_room and wish.own_dice:
        raise RefusalError("own_dice_in_room")
    host = Grant(tuple(color for color in players if seats[color].kind == "human"), is_host=True)
    return Created(
        at=context.now,
        is_room=is_room,
        is_rematch=False,
        own_dice=wish.own_dice,
        turn_seconds=wish.turn_seconds,
        coach=wish.coach or not is_room,
        rules=str(rules),
        seats=seats,
        grants={wish.by: host},
        record=write_record(record) if record else None,
        club=wish.club,
    )


def _seat(text: str, name: str | None, context: Context) -> Seat:
    if (bot := bot_in_seat(text)) is not None:
        return Seat("bot", name, checked_bot(bot, context.policy.bots))
    match tidy(text):
        case "human":
            return Seat("human", name)
        case "open":
            return Seat("open", name)
    raise RefusalError("unknown_seat", text=excerpt(text))


def _continued(text: str, players: tuple[Color, ...], most_events: int) -> Record:
    record = read_record(text)
    if record.players != players:
        raise RefusalError("record_has_other_players", players=list(record.players))
    if replay(record).is_over:
        raise RefusalError("record_is_finished")
    if len(record.dice) >= most_events:
        raise RefusalError("record_too_long_to_continue", limit=most_events)
    # The new proof follows the last roll, and a record's proofs may not overlap.
    if record.proofs and record.proofs[-1].numbers.stop > len(record.dice) + 1:
        raise RefusalError("record_lacks_proven_rolls")
    return record
