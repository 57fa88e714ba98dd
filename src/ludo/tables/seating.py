"""Decisions about seats and tokens: each reads a table, and gives an event or refuses."""

from typing import Any

from ludo import bots
from ludo.core.color import Color, seat_players
from ludo.core.errors import SetupError, quoted
from ludo.core.names import checked_name
from ludo.core.records.proof import MOST_CONTRIBUTIONS
from ludo.core.rules import check_player_count
from ludo.core.text import listed
from ludo.server.http.bodies import JoinBody, SeatBody, SettingsBody
from ludo.tables import ids
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Join, Seat
from ludo.tables.table import STAND_IN, Event, Table

# One for each device that shares a token, and too few to crowd out the other players'.
_CONTRIBUTIONS_PER_TOKEN = 8


def check_host(table: Table, token_hash: str) -> None:
    if not table.grants[token_hash].is_host:
        raise RefusalError("forbidden", "Only the host can do that.")


def check_waiting(table: Table) -> None:
    if table.status != "waiting":
        message = "The game is over." if table.status == "over" else "The game has already started."
        raise RefusalError("conflict", message)


def checked_bot(name: str) -> str:
    """Built-in names only: the server never loads code that a request names."""
    if name not in bots.NAMES:
        raise SetupError(f"unknown bot {quoted(name)}: choose {listed(bots.NAMES)}")
    return name


def optional_name(name: str | None) -> str | None:
    return checked_name(name) if name and name.strip() else None


def contributing(table: Table, token_hash: str, contribution: str | None) -> dict[str, Any]:
    """The fields by which an event adds a player's randomness to the dice."""
    is_full = (
        len(table.contributions) >= MOST_CONTRIBUTIONS
        or table.contributors.count(token_hash) >= _CONTRIBUTIONS_PER_TOKEN
    )
    if is_full and contribution is not None and contribution not in table.contributions:
        raise RefusalError("conflict", "The dice take no more contributions.")
    return {"token_hash": token_hash, "contribution": contribution}


def contribute(table: Table, token_hash: str, contribution: str) -> Event | None:
    if not (table.colors_of(token_hash) or table.grants[token_hash].is_host):
        raise RefusalError("forbidden", "Only a player can add to the dice.")
    if contribution in table.contributions:
        return None
    check_waiting(table)
    return {"type": "contributed", **contributing(table, token_hash, contribution)}


def join(table: Table, token_hash: str, body: JoinBody, retry: str | None) -> Event | None:
    """`retry` is the digest by which a repeat of this request is known."""
    fingerprint = ids.digest(body.model_dump_json())
    earlier = table.joins.get(retry or "")
    if earlier is not None and earlier.color in table.colors_of(earlier.token_hash):
        if earlier != Join(earlier.color, token_hash, fingerprint):
            raise RefusalError("bad_request", "That Idempotency-Key was used for a different request.")
        return None
    check_waiting(table)
    free = [color for color, seat in table.seats.items() if seat.kind == "open"]
    if not free:
        raise RefusalError("conflict", "Every seat is taken.")
    color = body.color or free[0]
    if color not in free:
        raise RefusalError("conflict", f"The {color} seat is not free: choose {listed(free)}.")
    return {
        "type": "joined",
        "color": color,
        "name": optional_name(body.name) or table.seats[color].name,
        "retry": retry,
        "fingerprint": fingerprint,
        **contributing(table, token_hash, body.contribution),
    }


def change_seat(table: Table, token_hash: str, body: SeatBody) -> Event | None:
    # A player who comes back need not wait for a host who has left.
    if not (body.action == "human" and body.color in table.colors_of(token_hash)):
        check_host(table, token_hash)
    if table.status == "over":
        raise RefusalError("conflict", "The game is over.")
    seat = _seat_of(table, body.color)
    changed: Seat | None = None
    if body.action == "bot":
        bot = checked_bot(body.bot or STAND_IN)
        changed = seat._replace(bot=bot) if seat.kind == "human" else Seat("bot", bot=bot)
    elif body.action == "human":
        changed = Seat("human", seat.name)
    elif body.action == "open":
        check_waiting(table)
        if not table.is_room:
            raise RefusalError("conflict", "Only a room has open seats.")
        changed = Seat("open")
    else:
        check_waiting(table)
        if table.continued:
            raise RefusalError("conflict", "A continued game keeps its players.")
        check_player_count(table.rules, seat_players(set(table.seats) - {body.color}))
    return None if changed == seat else {"type": "seat", "color": body.color, "seat": changed}


def seat_link(table: Table, color: Color, new_token: str) -> Event:
    if _seat_of(table, color).kind != "human":
        raise RefusalError("conflict", f"No person plays {color}.")
    return {"type": "link", "colors": [color], "is_host": False, "token_hash": ids.digest(new_token)}


def host_link(table: Table, new_token: str) -> Event:
    colors = sorted({color for grant in table.grants.values() if grant.is_host for color in grant.colors})
    return {"type": "link", "colors": colors, "is_host": True, "token_hash": ids.digest(new_token)}


def change_settings(table: Table, token_hash: str, body: SettingsBody) -> Event | None:
    check_host(table, token_hash)
    turn_seconds = body.turn_seconds if "turn_seconds" in body.model_fields_set else table.turn_seconds
    coach = body.coach if table.is_room and body.coach is not None else table.coach
    if (turn_seconds, coach) == (table.turn_seconds, table.coach):
        return None
    return {"type": "settings", "turn_seconds": turn_seconds, "coach": coach}


def _seat_of(table: Table, color: Color) -> Seat:
    if color not in table.seats:
        raise SetupError(f"{color} is not playing")
    return table.seats[color]
