"""What events do to the seats, and to the tokens that hold them."""

from collections.abc import Iterable

from ludo.core.color import Color
from ludo.tables import events
from ludo.tables.seats import Grant, Joining, Loss, Seat
from ludo.tables.table import Table


def joined(table: Table, event: events.Joined) -> Table:
    color, token_hash = event.color, event.token_hash
    table = _given(_seated(table, color, Seat("human", event.name)), token_hash, Grant((color,)))
    return table._replace(
        joins={**table.joins, event.retry or token_hash: Joining(color, token_hash, event.fingerprint)},
        ready=table.ready | {color},
        joined_at=event.at,
    )


def arrived(table: Table, event: events.Contributed) -> Table:
    """A page contributes as it comes to a lobby. Whoever was about to clear its seat must look again."""
    return table._replace(
        seat_seqs={**table.seat_seqs, **dict.fromkeys(table.colors_of(event.token_hash), table.seq)}
    )


def readied(table: Table, event: events.Readied) -> Table:
    for color in event.colors:
        table = _seated(table, color, table.seats[color]._replace(bot=None))
    return table._replace(ready=table.ready | {*event.colors})


def seat_changed(table: Table, event: events.SeatChanged) -> Table:
    color, seat = event.color, event.seat
    if seat is None or seat.kind != table.seats[color].kind:
        table = _taken(table, Grant((color,)), "reopened" if seat else "removed")
        table = table._replace(ready=table.ready - {color})
        if seat and seat.kind == "human":
            for token_hash in [key for key, grant in table.grants.items() if grant.is_host]:
                table = _given(table, token_hash, Grant((color,)))
    return _seated(table, color, seat)


def renamed(table: Table, event: events.Renamed) -> Table:
    """The seat keeps its player, and so its clocks."""
    seat = table.seats[event.color]._replace(name=event.name)
    return table._replace(seats={**table.seats, event.color: seat})


def linked(table: Table, event: events.Linked) -> Table:
    grant = Grant(event.colors, event.is_host)
    if event.shuts_out:
        table = _taken(table, grant, "replaced", but=event.kept_by)
    if event.kept_by:
        table = table._replace(unopened_links=table.unopened_links | {event.token_hash})
    return _given(table, event.token_hash, grant)


def claimed(table: Table, event: events.Claimed) -> Table:
    offered, held = table.offer_of(event.link_hash), table.grant_of(event.held_hash)
    if event.link_hash in table.unopened_links:
        table = _taken(table, offered, "moved", but=event.link_hash)
        table = table._replace(unopened_links=table.unopened_links - {event.link_hash})
    for color in offered.colors:
        seat = table.seats[color]
        table = _seated(table, color, Seat("human", event.name) if seat.kind == "bot" else seat)
    return _given(table, event.token_hash, offered.plus(held))


def marked_active(table: Table, colors: Iterable[Color]) -> Table:
    return table._replace(active_at={**table.active_at, **dict.fromkeys(colors, table.updated)})


def _seated(table: Table, color: Color, seat: Seat | None) -> Table:
    if _is_another_player(table.seats[color], seat):
        club = table.club and table.club.without(color)
        table = table._replace(earlier_score=table.earlier_score.without(color), club=club)
    seats = {each: held for each, held in {**table.seats, color: seat}.items() if held is not None}
    table = table._replace(seats=seats, seat_seqs={**table.seat_seqs, color: table.seq})
    return marked_active(table, [color]) if seat and seat.kind == "human" and not seat.bot else table


def _is_another_player(before: Seat, after: Seat | None) -> bool:
    """Whoever fills an open seat is the one for whom it was kept."""
    if after is None or "bot" in (before.kind, after.kind):
        return after != before
    return (before.kind, after.kind) == ("human", "open")


def _given(table: Table, token_hash: str, grant: Grant) -> Table:
    return table._replace(
        grants={**table.grants, token_hash: table.grants.get(token_hash, Grant()).plus(grant)},
        losses={key: loss for key, loss in table.losses.items() if key != token_hash},
    )


def _taken(table: Table, taken: Grant, loss: Loss, but: str | None = None) -> Table:
    """The tokens stay known, so that their holders can be told why."""
    losers = {
        key: left
        for key, grant in table.grants.items()
        if key != but and (left := grant.minus(taken)) != grant
    }
    return table._replace(
        grants={**table.grants, **losers},
        losses={**table.losses, **dict.fromkeys(losers, loss)},
        unopened_links=table.unopened_links - {key for key, left in losers.items() if not left.takes_part},
    )
