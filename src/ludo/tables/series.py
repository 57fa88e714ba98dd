"""What outlasts one game: rematches, and the links that hold a seat through all of them.

A series is a game with those that have followed from it, oldest first. Only its last can be unfinished.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ludo.core.color import Color
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.commands import ClaimLink, MakeLink
from ludo.tables.events import Claimed, Created, Event, Linked, Rematched
from ludo.tables.refusals import (
    RefusalError,
    check_controls,
    check_player,
    check_seat_is_as_seen,
    check_unfinished,
    checked_seat,
    optional_name,
)
from ludo.tables.table import Grant, Keys, Seat, Table
from ludo.tables.waiting import Context


def request_rematch(
    series: Sequence[Table], by: str, new_id: str, keys: Keys, context: Context
) -> list[Step]:
    """The steps to store, all or none. With none, the series' last game is the one to go to.

    `new_id` must never have been used, so that no id is ever given a second secret.
    """
    asked, last = series[0], series[-1]
    check_player(asked, by)
    if asked.status != "over":
        raise RefusalError("not_over")
    is_in = last.grant_of(by).takes_part
    # Someone who was left out can still watch or join a game that is going on.
    if last.status != "over" and (is_in or context.now - last.updated < context.policy.stalled_seconds):
        return []
    if not is_in:
        apart = _room_apart(asked, by, context.now)
        return [Step(apart, table_of(new_id, keys, [apart]))]
    created = _next_game(last, context.now)
    keys = replace(keys, series=last.keys.series, generation=last.keys.generation + 1)
    announced = steps_from(last, [Rematched(at=context.now, game=new_id)])
    return [Step(created, table_of(new_id, keys, [created])), *announced]


def _next_game(table: Table, now: float) -> Created:
    grants = {key: grant for key in table.grants if (grant := table.grant_of(key)).takes_part}
    created = _created_like(table, table.seats, grants, now)
    return replace(
        created,
        unopened_links=tuple(sorted(table.unopened_links & grants.keys())),
        score=table.score,
        club=table.club and table.club.for_rematch(),
    )


def _room_apart(table: Table, by: str, now: float) -> Created:
    """It begins a series of its own, with the others' seats open, so that it draws none of them away."""
    own = table.colors_of(by)
    seats = {c: s if c in own or s.kind == "bot" else Seat("open") for c, s in table.seats.items()}
    return replace(
        _created_like(table, seats, {by: Grant(own, is_host=True)}, now), is_room=True, own_dice=False
    )


def _created_like(table: Table, seats: Mapping[Color, Seat], grants: dict[str, Grant], now: float) -> Created:
    return Created(
        at=now,
        is_room=table.is_room,
        is_rematch=True,
        own_dice=table.own_dice,
        turn_seconds=table.turn_seconds,
        coach=table.coach,
        rules=str(table.rules),
        # Everyone gets the chance to come. The lobby asks what to do about those who do not.
        seats={c: s._replace(bot=None) if s.kind == "human" else s for c, s in seats.items()},
        grants=grants,
        record=None,
    )


def make_link(table: Table, command: MakeLink, context: Context) -> list[Event]:
    own, color = table.grant_of(command.by), command.color
    link = Linked(at=context.now, token_hash=command.token_hash, colors=(), is_host=False, shuts_out=True)
    if color is None or color in own.colors:
        check_player(table, command.by)
        moving = own if color is None or own.colors == (color,) else Grant((color,))
        # The maker plays on until the link is opened, or closing its sheet too soon would cost the seat.
        return [replace(link, colors=moving.colors, is_host=moving.is_host, kept_by=command.by)]
    check_controls(table, command.by, context)
    check_seat_is_as_seen(table, color, command.seen)
    if checked_seat(table, color).kind == "bot" and table.is_room:
        check_unfinished(table)
    else:
        _check_has_player(table, color)
    return [replace(link, colors=(color,))]


def issue_link(
    table: Table, token_hash: str, color: Color | None, now: float, *, shuts_out: bool
) -> list[Event]:
    """For whoever has the database, and so needs no token: a seat's link, or with no colour the host's."""
    if color:
        _check_has_player(table, color)
    colors = (color,) if color else table.host_colors
    return [Linked(at=now, token_hash=token_hash, colors=colors, is_host=not color, shuts_out=shuts_out)]


def claim_link(table: Table, command: ClaimLink, context: Context) -> list[Event]:
    offered = table.offer_of(command.link)
    if not offered.takes_part:
        raise RefusalError("link_is_void")
    name = optional_name(command.name)
    is_taken = offered == table.grant_of(command.link)
    if command.name is not None and is_taken and any(table.seats[c].name != name for c in offered.colors):
        raise RefusalError("invitation_taken")
    claimed = Claimed(at=context.now, link_hash=command.link, token_hash=command.link, name=name)
    if command.by != command.link:
        return [replace(claimed, token_hash=command.token_hash, held_hash=command.by)]
    return [] if is_taken and command.link not in table.unopened_links else [claimed]


def steps_across(series: Sequence[Table], table: Table, events: list[Event]) -> list[Step]:
    """A token holds its seat through a game's rematches, so a link must reach each of them."""
    relatives = [other for other in series if other.id != table.id]
    carried = [step for other in relatives for step in steps_from(other, _carried(events, table, other))]
    return [*steps_from(table, events), *carried]


def _carried(events: list[Event], origin: Table, other: Table) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Linked):
            # Only what one token holds in both games: a colour may have gone to someone else.
            same = Grant()
            for token_hash in origin.grants:
                same = same.plus(origin.grant_of(token_hash).shared_with(other.grant_of(token_hash)))
            linked = same.shared_with(Grant(event.colors, event.is_host))
            if linked.takes_part:
                yield replace(event, colors=linked.colors, is_host=linked.is_host)
        elif isinstance(event, Claimed):
            claimed = other.grant_of(event.link_hash).plus(other.grant_of(event.held_hash))
            if claimed.takes_part:
                yield event


def _check_has_player(table: Table, color: Color) -> None:
    if checked_seat(table, color).kind != "human":
        raise RefusalError("nobody_to_link", color=color)
