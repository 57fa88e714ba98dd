"""What a game's own writes do to its club. They share the game's commit, so none is lost or made twice.

Whoever writes any row of a club has first locked the club's own. Nobody waits for that lock in the database,
where it would take up a thread and a connection.
"""

from collections.abc import Collection

import sqlalchemy as sa

from ludo.clubs.results import Outcome, Report
from ludo.server.storage.schema import club_games, club_records, clubs
from ludo.service.codec import to_json
from ludo.service.log import LockedError


def lock_clubs(db: sa.Connection, club_ids: Collection[str]) -> set[str]:
    """Returns those that someone else holds."""
    if not club_ids:
        return set()
    wanted = sa.select(clubs.c.id).where(clubs.c.id.in_(club_ids))
    locked = set(db.scalars(wanted.with_for_update(skip_locked=True)))
    return set(db.scalars(wanted)) - locked


def lock_club(db: sa.Connection, club_id: str) -> None:
    if lock_clubs(db, [club_id]):
        raise LockedError(club_id)


def clubs_of(db: sa.Connection, game_ids: Collection[str]) -> set[str]:
    return set(db.scalars(sa.select(club_games.c.club_id).where(club_games.c.game_id.in_(game_ids))))


def next_version(db: sa.Connection, club_id: str) -> int | None:
    """Tells the club's pages that it has changed. None if it has been deleted."""
    db.execute(clubs.update().where(clubs.c.id == club_id).values(version=clubs.c.version + 1))
    version: int | None = db.scalar(sa.select(clubs.c.version).where(clubs.c.id == club_id))
    return version


def note(db: sa.Connection, game_id: str, report: Report) -> None:
    version = next_version(db, report.club_id)
    if version is None:
        return
    is_game = club_games.c.game_id == game_id
    known = db.execute(sa.select(club_games.c.finished).where(is_game)).first()
    finished = version if report.outcome.status == "over" else None
    values = {"changed": version, "finished": finished, "outcome": to_json(report.outcome)}
    if known is None:
        db.execute(
            club_games.insert(), {"game_id": game_id, "club_id": report.club_id, "hinted": False, **values}
        )
    elif known.finished is None:
        db.execute(club_games.update().where(is_game).values(values))
    else:
        return
    if report.record is not None:
        db.execute(
            club_records.insert(),
            {"game_id": game_id, "awaits_review": True, "record": to_json(report.record)},
        )


def enter(db: sa.Connection, club_id: str, game_id: str, outcome: Outcome) -> None:
    """A corrected result keeps its turn among the others. Nothing is left for the coach to review."""
    version = db.scalar(sa.select(clubs.c.version).where(clubs.c.id == club_id))
    values = {"changed": version, "outcome": to_json(outcome), "review": "{}", "hinted_for": None}
    if not (outcome.entered and outcome.entered.last):
        values["finished"] = version
    # An imported draw can name any game, so another club's must be out of its reach.
    is_own = (club_games.c.game_id == game_id) & (club_games.c.club_id == club_id)
    if not db.execute(club_games.update().where(is_own).values(values)).rowcount:
        db.execute(club_games.insert(), {"game_id": game_id, "club_id": club_id, "hinted": False, **values})
    db.execute(club_records.delete().where(club_records.c.game_id == game_id))


def forget(db: sa.Connection, game_ids: Collection[str]) -> None:
    """Of deleted games, only the results stay."""
    is_deleted = club_games.c.game_id.in_(game_ids)
    club_ids = clubs_of(db, game_ids)
    for club_id in club_ids:
        lock_club(db, club_id)
        next_version(db, club_id)
    if club_ids:
        db.execute(club_games.delete().where(is_deleted, club_games.c.finished.is_(None)))
        is_reviewed = club_records.c.awaits_review == sa.false()
        db.execute(club_records.delete().where(club_records.c.game_id.in_(game_ids), is_reviewed))
