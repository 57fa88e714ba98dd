"""The first event of a game: a new one, a continued record or a rematch."""

from ludo.core.color import Color, parse_color, seat_players
from ludo.core.errors import SetupError, quoted
from ludo.core.game import replay
from ludo.core.records.proof import new_secret
from ludo.core.records.reading import read_record
from ludo.core.records.record import Record, write_record
from ludo.core.rules import Rules, check_player_count
from ludo.core.text import listed, tidy
from ludo.server.http.bodies import NewGameBody
from ludo.server.storage.log import Keys
from ludo.tables import ids
from ludo.tables.refusals import RefusalError
from ludo.tables.seating import checked_bot, optional_name
from ludo.tables.seats import Grant, Seat
from ludo.tables.table import Event, Table


def new_keys() -> Keys:
    return Keys(new_secret(), ids.new_token_key())


def new_game(body: NewGameBody, token_hash: str, most_events: int) -> Event:
    players = seat_players(body.seats)
    record = None if body.record is None else _continued(body.record, players, most_events)
    rules = record.rules if record else Rules(body.rules)
    check_player_count(rules, players)
    names = {parse_color(color): optional_name(name) for color, name in body.names.items()}
    if absent := [color for color, name in names.items() if name and color not in players]:
        raise SetupError(f"{absent[0]} has a name, but is not playing")
    if record:
        names = {**record.names, **names}
    kinds = {parse_color(color): kind for color, kind in body.seats.items()}
    seats = {color: _seat(kinds[color], names.get(color)) for color in players}
    is_room = any(seat.kind == "open" for seat in seats.values())
    if is_room and body.own_dice:
        raise SetupError("a room is played on the server's dice, not on your own")
    host = Grant(tuple(color for color in players if seats[color].kind == "human"), is_host=True)
    return {
        "type": "created",
        "is_room": is_room,
        "is_rematch": False,
        "own_dice": body.own_dice,
        "turn_seconds": body.turn_seconds,
        "coach": body.coach or not is_room,
        "rules": str(rules),
        "seats": seats,
        "grants": {token_hash: host},
        "record": record and write_record(record),
    }


def rematch_of(table: Table, token_hash: str) -> Event:
    """The same tokens hold the same seats, on new dice."""
    if not (table.colors_of(token_hash) or table.grants[token_hash].is_host):
        raise RefusalError("forbidden", "Only a player can ask for a rematch.")
    if table.status != "over":
        raise RefusalError("conflict", "This game is not over yet.")
    return {
        "type": "created",
        "is_room": table.is_room,
        "is_rematch": True,
        "own_dice": table.own_dice,
        "turn_seconds": table.turn_seconds,
        "coach": table.coach,
        "rules": str(table.rules),
        "seats": {c: s._replace(bot=None) if s.kind == "human" else s for c, s in table.seats.items()},
        "grants": table.grants,
        "record": None,
    }


def _seat(text: str, name: str | None) -> Seat:
    kind, colon, bot = tidy(text, tight=":").partition(":")
    if kind == "bot" and colon:
        return Seat("bot", name, checked_bot(bot))
    if kind in ("human", "open") and not colon:
        return Seat("human" if kind == "human" else "open", name)
    raise SetupError(f"a seat is human, open or bot:NAME, not {quoted(text)}")


def _continued(text: str, players: tuple[Color, ...], most_events: int) -> Record:
    record = read_record(text)
    if record.players != players:
        raise SetupError(f"the seats must be the record's players: {listed(record.players, 'and')}")
    if replay(record).is_over:
        raise SetupError("that game is over, so it can be replayed but not continued")
    if len(record.dice) >= most_events:
        raise SetupError(f"that game is too long to continue here: the limit is {most_events:,} events")
    # The new proof follows the last roll, and a record's proofs may not overlap.
    if record.proofs and record.proofs[-1].numbers.stop > len(record.dice) + 1:
        raise SetupError("the record's proof covers rolls that it lacks: remove its dice- lines to go on")
    return record
