"""Rematches. A series is a game and those that have followed it. Only its latest can be unfinished."""

from dataclasses import replace

from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.events import Created, Rematched
from ludo.tables.refusals import RefusalError, check_player
from ludo.tables.table import STAND_IN, ClubTie, Keys, Seat, Table
from ludo.tables.waiting import Context


def request_rematch(
    asked: Table, latest: Table, by: str, new_id: str, secret: str, context: Context
) -> list[Step]:
    """The steps to store, all or none. With none, the latest game is the one to go to.

    `new_id` must never have been used, so that no id is ever given a second secret.
    """
    check_player(asked, by, context)
    if asked.status != "over":
        raise RefusalError("not_over")
    if latest.status != "over" or not context.rights(latest, by).takes_part:
        return []
    created = _with_club(_next_game(latest, context.now), latest, by, context)
    keys = Keys(secret, latest.keys.token_key, latest.keys.series, latest.keys.generation + 1)
    announced = steps_from(latest, [Rematched(at=context.now, game=new_id)])
    return [Step(created, table_of(new_id, keys, [created])), *announced]


def _next_game(table: Table, now: float) -> Created:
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
        record=None,
        score=table.score,
        benched=dict(table.benched),
        club=table.club,
    )


def _with_club(created: Created, table: Table, by: str, context: Context) -> Created:
    """It counts for the club as any new game of the sender's would, and is no part of an evening."""
    club, tie, members = context.access.club, table.club, context.access.members_at(table)
    if tie is None or club is None or club.is_deleted:
        return replace(created, club=tie and ClubTie(tie.id, tie.name, tie.members))
    gone = {color for color, member in members.items() if not club.is_member(member)}
    staying = {color: member for color, member in members.items() if color not in gone}
    starter = context.rights(table, by).in_club
    if starter is None and staying:
        raise RefusalError("only_member_rematches")
    club.check_may_seat(starter, list(staying.values()))
    empty = Seat("open") if table.is_room else Seat("bot", bot=STAND_IN)
    return replace(
        created,
        seats={color: empty if color in gone else seat for color, seat in created.seats.items()},
        score=table.score.without(*gone),
        club=ClubTie(tie.id, tie.name, staying, started_by=starter),
    )
