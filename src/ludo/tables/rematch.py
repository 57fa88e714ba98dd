"""The next game of the same players: the same tokens hold the same seats, on new dice.

A `series` is a game with those that have followed from it, oldest first. Only its last can be unfinished.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ludo.core.color import Color
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.checks import check_player
from ludo.tables.context import Context
from ludo.tables.events import Created, Rematched
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Grant, Seat
from ludo.tables.table import Keys, Table


def request(series: Sequence[Table], by: str, new_id: str, keys: Keys, context: Context) -> list[Step]:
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
