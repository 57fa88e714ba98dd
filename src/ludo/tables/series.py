"""Links: a new token for a seat or for the host's rights, and the device that takes it up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ludo.core.color import Color
from ludo.tables.apply import Step, steps_from
from ludo.tables.checks import (
    check_controls,
    check_player,
    check_seat_is_as_seen,
    check_unfinished,
    checked_seat,
    optional_name,
)
from ludo.tables.commands import ClaimLink, MakeLink
from ludo.tables.context import Context
from ludo.tables.events import Claimed, Event, Linked
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Grant
from ludo.tables.table import Table


def make(table: Table, command: MakeLink, context: Context) -> list[Event]:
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


def issue(table: Table, token_hash: str, color: Color | None, now: float, *, shuts_out: bool) -> list[Event]:
    """For whoever has the database, and so needs no token: a seat's link, or with no colour the host's."""
    if color:
        _check_has_player(table, color)
    colors = (color,) if color else table.host_colors
    return [Linked(at=now, token_hash=token_hash, colors=colors, is_host=not color, shuts_out=shuts_out)]


def claim(table: Table, command: ClaimLink, context: Context) -> list[Event]:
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
