"""The next game of the same players: the same tokens hold the same seats, on new dice.

A `series` is a game with those that have followed from it, oldest first.
"""

from collections.abc import Sequence
from dataclasses import replace

from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.checks import check_player
from ludo.tables.context import Context
from ludo.tables.events import Created, Rematched
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Keys, Table


def playable(series: Sequence[Table], by: str) -> Table | None:
    """The unfinished game of a series to which a token's holder should go, if there is one."""
    unfinished = [table for table in series if table.status != "over"]
    seated = [table for table in unfinished if table.grant_of(by).takes_part]
    joinable = [table for table in unfinished if table.open_seats]
    return max(reversed(seated or joinable), key=lambda table: table.status == "playing", default=None)


def request(
    series: Sequence[Table], table: Table, by: str, new_id: str, keys: Keys, context: Context
) -> list[Step]:
    """The steps to store, all or none: a new game, and word of it in the last one.

    There are none if the series has a playable game already. `new_id` must never have been used, so that
    no id is ever given a second secret.
    """
    check_player(table, by)
    if table.status != "over":
        raise RefusalError("not_over")
    if playable(series, by):
        return []
    last = [each for each in series if each.grant_of(by).takes_part][-1]
    created = _created_after(last, context.now)
    keys = replace(keys, series=last.keys.series, generation=last.keys.generation + 1)
    announced = steps_from(last, [Rematched(at=context.now, game=new_id)])
    return [Step(created, table_of(new_id, keys, [created])), *announced]


def _created_after(table: Table, now: float) -> Created:
    grants = {key: grant for key in table.grants if (grant := table.grant_of(key)).takes_part}
    return Created(
        at=now,
        is_room=table.is_room,
        is_rematch=True,
        own_dice=table.own_dice,
        turn_seconds=table.turn_seconds,
        coach=table.coach,
        rules=str(table.rules),
        # Everyone gets the chance to come. The lobby asks what to do about those who do not.
        seats={c: s._replace(bot=None) if s.kind == "human" else s for c, s in table.seats.items()},
        grants=grants,
        record=None,
        unopened_links=tuple(sorted(table.unopened_links & grants.keys())),
    )
