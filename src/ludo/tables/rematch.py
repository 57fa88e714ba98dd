"""The next game of the same players: the same tokens hold the same seats, on new dice."""

from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.context import Context
from ludo.tables.events import Created, Rematched
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Keys, Table


def rematch(table: Table, by: str, game_id: str, keys: Keys, context: Context) -> list[Step]:
    """The steps to store, all or none: the new game, and word of it in the old one."""
    if not table.grant_of(by).takes_part:
        raise RefusalError("only_players_rematch")
    if table.status != "over":
        raise RefusalError("not_over")
    if table.rematch:
        return []
    created = Created(
        at=context.now,
        is_room=table.is_room,
        is_rematch=True,
        own_dice=table.own_dice,
        turn_seconds=table.turn_seconds,
        coach=table.coach,
        rules=str(table.rules),
        seats={c: s._replace(bot=None) if s.kind == "human" else s for c, s in table.seats.items()},
        grants=dict(table.grants),
        record=None,
    )
    announced = steps_from(table, [Rematched(at=context.now, game=game_id)])
    return [Step(created, table_of(game_id, keys, [created])), *announced]
