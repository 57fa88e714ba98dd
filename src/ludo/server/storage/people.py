"""The queries about a series' people, and the check that a write was decided on today's."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from ludo.server.storage import batches
from ludo.server.storage.schema import deleted_games, games, people
from ludo.service.log import Basis

_HELD = -2  # no copy has this revision


def load(db: sa.Connection, series: str) -> tuple[int, str]:
    row = db.execute(sa.select(people.c.revision, people.c.body).where(people.c.series == series)).first()
    return (row.revision, row.body) if row else (0, "{}")


def revisions(db: sa.Connection, series: Sequence[str], club_ids: Sequence[str]) -> dict[str, int]:
    return batches.numbers(db, batches.PEOPLE_REVISIONS, series) | batches.numbers(
        db, batches.CLUB_REVISIONS, club_ids
    )


def revisions_under(db: sa.Connection, bases: Sequence[Basis]) -> dict[str, int]:
    """The people who are to change are locked, and any whom someone else holds count as changed already."""
    found = revisions(
        db, list({each.series for each in bases}), list({each.club for each in bases if each.club})
    )
    if changing := list({each.series for each in bases if each.people and each.series in found}):
        found |= dict.fromkeys(changing, _HELD) | batches.numbers(db, batches.PEOPLE_LOCKED, changing)
    return found


def is_current(basis: Basis, found: dict[str, int]) -> bool:
    return (found.get(basis.series, 0), found.get(basis.club or "", 0)) == (
        basis.revision,
        basis.club_revision,
    )


def store(db: sa.Connection, basis: Basis) -> None:
    values = {"revision": basis.revision + 1, "body": basis.people}
    if basis.revision:
        db.execute(people.update().where(people.c.series == basis.series).values(values))
    else:
        db.execute(people.insert(), {"series": basis.series, **values})


def outlive(db: sa.Connection, deleted: Mapping[str, str]) -> None:
    """People stay while any game of their series does, and so long a deleted game's id leads to them."""
    series = set(deleted.values())
    has_games = sa.exists().where(games.c.series == people.c.series)
    db.execute(people.delete().where(people.c.series.in_(series), ~has_games))
    left = set(db.scalars(sa.select(people.c.series).where(people.c.series.in_(series))))
    if rows := [{"id": game_id, "series": each} for game_id, each in deleted.items() if each in left]:
        db.execute(deleted_games.insert(), rows)


def series_of_deleted(db: sa.Connection, game_id: str) -> str | None:
    series: str | None = db.scalar(sa.select(deleted_games.c.series).where(deleted_games.c.id == game_id))
    return series
