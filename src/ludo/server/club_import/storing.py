"""Storing an imported club with all its games, in one transaction."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Result
from ludo.server.club_import.preparing import NewClub
from ludo.server.storage import batches, outcomes
from ludo.server.storage.clubs import club_json, evening_json
from ludo.server.storage.games import Append, SqlGames
from ludo.server.storage.schema import (
    club_evenings,
    club_games,
    club_records,
    clubs,
    deleted_clubs,
    deleted_games,
    games,
)
from ludo.service.codec import to_json

T = TypeVar("T")

_AT_ONCE = 500
_LATEST_FIRST_VERSION = 2**29


def store(log: SqlGames, new: NewClub, *, may_revive: bool) -> None:
    """A deleted club's games stay, and its organisers would be their hosts. Only `may_revive` allows that."""
    club = new.club
    drawn = (game for evening in new.evenings for game in evening.games)
    named = list({*drawn, *(result.game for result in new.results)})
    # Not 1, which a running server may still have in memory from a deleted club with this id.
    first = 1 + secrets.randbelow(_LATEST_FIRST_VERSION)
    row = {"id": club.id, "version": first + len(new.results), "revision": first, "body": club_json(club)}

    def write(db: sa.Connection) -> None:
        db.execute(clubs.insert(), row)
        if _found(db, club_games.c.game_id, named):
            raise ClubRefusalError("export_games_are_here")
        hosted = _found(db, games.c.id, named)
        deleted = _found(db, deleted_games.c.id, named)
        was_here = db.execute(deleted_clubs.delete().where(deleted_clubs.c.id == club.id)).rowcount
        if (was_here or hosted or deleted) and not may_revive:
            raise ClubRefusalError("club_was_here")
        for some in _batches(list(deleted & new.games.keys())):
            db.execute(deleted_games.delete().where(deleted_games.c.id.in_(some)))
        for evening in new.evenings[:-1]:
            values = {"club_id": club.id, "number": evening.number, "body": evening_json(evening)}
            db.execute(club_evenings.insert(), values)
        for results in _batches(new.results):
            _add_results(db, new, results, first)
        for logs in _batches([appends for game, appends in new.games.items() if game not in hosted]):
            _add_games(db, logs)
        db.commit()

    def unless_taken(db: sa.Connection) -> None:
        try:
            write(db)
        except IntegrityError:
            raise ClubRefusalError("club_is_here") from None

    log.write(unless_taken)


def _add_results(db: sa.Connection, new: NewClub, results: Sequence[Result], first: int) -> None:
    rows = [
        {
            "game_id": result.game,
            "club_id": new.club.id,
            "changed": first + result.changed,
            "finished": first + result.changed,
            "hinted": False,
            "hinted_for": " ".join(result.hinted) or None,
            "outcome": to_json(result.outcome),
            "review": None if result.review is None else to_json(result.review),
        }
        for result in results
    ]
    db.execute(club_games.insert(), rows)
    records = [
        {
            "game_id": each.game,
            "awaits_review": each.review is None,
            "record": to_json(new.records[each.game]),
        }
        for each in results
        if each.game in new.records
    ]
    if records:
        db.execute(club_records.insert(), records)


def _add_games(db: sa.Connection, logs: Sequence[Sequence[Append]]) -> None:
    rows = [
        {"id": log[0].game_id, **asdict(keys), "seq": len(log), "updated": log[-1].at, "awaits_bot": False}
        for log in logs
        if (keys := log[0].keys)
    ]
    db.execute(games.insert(), rows)
    appends = [one for log in logs for one in log]
    batches.add_events(db, [(one.game_id, one.seq, one.body) for one in appends])
    for one in appends:
        if one.report:
            outcomes.note(db, one.game_id, one.report)


def _found(db: sa.Connection, column: sa.Column[str], keys: Sequence[str]) -> set[str]:
    return {key for some in _batches(keys) for key in db.scalars(sa.select(column).where(column.in_(some)))}


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))
