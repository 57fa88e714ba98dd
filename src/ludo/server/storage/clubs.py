"""Every query about clubs, but for those that share a game's commit, which are in `outcomes`."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError
from sqlalchemy.exc import IntegrityError

from ludo.clubs.club import Club
from ludo.clubs.evening import Evening
from ludo.clubs.results import Outcome, Result, Verdict
from ludo.clubs.standings import History, Tally, basis_of
from ludo.core.color import Color
from ludo.server.storage.games import SqlGames, appends_of, insert
from ludo.server.storage.outcomes import enter, lock_club, lock_clubs, next_version
from ludo.server.storage.schema import (
    club_evenings,
    club_games,
    club_records,
    club_tallies,
    clubs,
    deleted_clubs,
    games,
)
from ludo.service.clubs.store import ClubStore, KeptTally, StoredClub, Unreviewed
from ludo.service.log import DamagedError
from ludo.tables.apply import Step

T = TypeVar("T")

_MOST_IN_PLAY = 100

_CLUB, _EVENING, _OUTCOME = TypeAdapter(Club), TypeAdapter(Evening), TypeAdapter(Outcome)
_TALLY, _HISTORY = TypeAdapter(Tally), TypeAdapter(History)
_REVIEW = TypeAdapter(dict[Color, Verdict])

_game = club_games.c
_is_stored = sa.exists().where(games.c.id == _game.game_id)
_RESULTS = sa.select(
    _game.game_id, _game.outcome, _game.finished, _game.changed, _game.hinted_for, _game.review
)
_LISTED = _RESULTS.add_columns(_is_stored)


class SqlClubs(ClubStore):
    def __init__(self, log: SqlGames) -> None:
        self._log = log

    def head(self, club_id: str) -> tuple[int, int] | None:
        rows = self._rows(sa.select(clubs.c.version, clubs.c.revision).where(clubs.c.id == club_id))
        return (rows[0].version, rows[0].revision) if rows else None

    def load(self, club_id: str) -> tuple[int, Club | None]:
        rows = self._rows(sa.select(clubs.c.revision, clubs.c.body).where(clubs.c.id == club_id))
        rows = rows or self._rows(
            sa.select(sa.literal(0), deleted_clubs.c.body).where(deleted_clubs.c.id == club_id)
        )
        return (rows[0][0], _parsed(_CLUB, rows[0][1])) if rows else (0, None)

    def ids(self) -> list[str]:
        return [row[0] for row in self._rows(sa.select(clubs.c.id).order_by(clubs.c.id))]

    def add(self, club: Club) -> None:
        row = {"id": club.id, "version": 1, "revision": 1, "body": club_json(club)}

        def add(db: sa.Connection) -> None:
            # It is there already if the commit landed just before its connection broke.
            with suppress(IntegrityError):
                db.execute(clubs.insert(), row)
                db.commit()

        self._log.write(add)

    def replace(
        self,
        before: StoredClub,
        club: Club,
        new_games: Sequence[Step] = (),
        entered: Mapping[str, Outcome] | None = None,
    ) -> bool:
        is_unchanged = (clubs.c.id == club.id) & (clubs.c.revision == before.revision)
        values = {
            "version": clubs.c.version + 1,
            "revision": before.revision + 1,
            "body": club_json(club),
        }
        last = before.club.evening

        def replace(db: sa.Connection) -> bool:
            if not db.execute(clubs.update().where(is_unchanged).values(values)).rowcount:
                return False
            if last and last.number < len(club.evening_times):
                row = {"club_id": club.id, "number": last.number, "body": evening_json(last)}
                db.execute(club_evenings.insert(), row)
            insert(db, appends_of(new_games))
            for game_id, outcome in (entered or {}).items():
                enter(db, club.id, game_id, outcome)
            db.commit()
            return True

        return self._write(club.id, replace)

    def delete(self, club_id: str) -> None:
        def delete(db: sa.Connection) -> None:
            next_version(db, club_id)  # SQLite locks only now, and nobody may be shut out after these reads
            has_games = db.scalar(sa.select(sa.exists().where(_game.club_id == club_id)))
            body = db.scalar(sa.select(clubs.c.body).where(clubs.c.id == club_id))
            if body and has_games:
                with suppress(DamagedError):  # a damaged club can go too
                    emptied = _ascii_json(_CLUB, _parsed(_CLUB, body).emptied())
                    db.execute(deleted_clubs.insert(), {"id": club_id, "body": emptied})
            db.execute(clubs.delete().where(clubs.c.id == club_id))
            db.commit()

        self._write(club_id, delete)

    def earlier_evening(self, club_id: str, number: int) -> Evening | None:
        is_wanted = (club_evenings.c.club_id == club_id) & (club_evenings.c.number == number)
        rows = self._rows(sa.select(club_evenings.c.body).where(is_wanted))
        return _parsed(_EVENING, rows[0][0]) if rows else None

    def game_count(self, club_id: str) -> int:
        return int(self._rows(sa.select(sa.func.count()).where(_game.club_id == club_id))[0][0])

    def results(self, club_id: str, game_ids: Sequence[str]) -> dict[str, Result]:
        # The club is not in the query, or SQLite would go through all of its games.
        rows = self._rows(_LISTED.add_columns(_game.club_id).where(_game.game_id.in_(game_ids)))
        return {row[0]: _result(*row[:-1]) for row in rows if row[-1] == club_id}

    def in_play(self, club_id: str) -> list[Result]:
        rows = self._rows(_LISTED.where(_game.club_id == club_id, _game.finished.is_(None)))
        return [_result(*row) for row in sorted(rows, key=lambda row: -row.changed)[:_MOST_IN_PLAY]]

    def past(
        self, club_id: str, count: int, before: int | None = None, of: Sequence[str] = ()
    ) -> list[Result]:
        query = _LISTED.where(_game.club_id == club_id, _game.finished > 0)
        if before is not None:
            query = query.where(_game.finished < before)
        if of:
            query = query.where(sa.or_(*(_game.outcome.contains(f'"member":"{member}"') for member in of)))
        return [_result(*row) for row in self._rows(query.order_by(_game.finished.desc()).limit(count))]

    def records(self, game_ids: Sequence[str]) -> dict[str, str]:
        stored = club_records.join(games, games.c.id == club_records.c.game_id)
        query = (
            sa.select(games.c.id, club_records.c.record).select_from(stored).where(games.c.id.in_(game_ids))
        )
        return {game_id: json.loads(record) for game_id, record in self._rows(query)}

    def kept_tally(self, club: Club, with_histories: bool) -> KeptTally:
        kept = club_tallies.c
        columns = (kept.version, kept.tally, kept.histories if with_histories else sa.null())
        found = self._rows(sa.select(*columns).where(kept.club_id == club.id, kept.basis == basis_of(club)))
        since, tally, histories = found[0] if found else (0, None, None)
        changed = self._rows(_RESULTS.where(_game.club_id == club.id, _game.changed > since))
        rows = [row for row in changed if row.finished is not None]

        def parse(members: Collection[str]) -> tuple[Tally, dict[str, History], list[Result]]:
            # A line for each member, so that one can be read alone.
            lines = dict(line.split(" ", 1) for line in (histories or "").splitlines())
            return (
                _parsed(_TALLY, tally or "{}"),
                {member: _parsed(_HISTORY, lines.get(member, "{}")) for member in members},
                [_result(*row) for row in rows],
            )

        return KeptTally(tally is not None, len(rows), parse)

    def keep_tally(self, stored: StoredClub, tally: Tally, histories: Mapping[str, History]) -> None:
        if tally.version > stored.version:  # a later one is stored, which may know of more members
            return
        club = stored.club
        lines = (f"{member} {_ascii_json(_HISTORY, history)}" for member, history in histories.items())
        texts = {"tally": _ascii_json(_TALLY, tally), "histories": "\n".join(lines)}
        row = {"club_id": club.id, "basis": basis_of(club), "version": tally.version, **texts}
        touch = clubs.update().where(clubs.c.id == club.id).values(version=clubs.c.version)

        def keep(db: sa.Connection) -> None:
            # It only saves work, so no page waits for a locked club.
            if not lock_clubs(db, [club.id]) and db.execute(touch).rowcount:
                db.execute(club_tallies.delete().where(club_tallies.c.club_id == club.id))
                db.execute(club_tallies.insert(), row)
                db.commit()

        self._log.write(keep)

    def mark_hinted(self, club_id: str, game_id: str, color: Color) -> None:
        so_far = sa.func.coalesce(_game.hinted_for, "")
        is_unmarked = (_game.game_id == game_id) & _game.finished.is_(None) & ~so_far.contains(color.value)

        def mark(db: sa.Connection) -> None:
            next_version(db, club_id)
            db.execute(club_games.update().where(is_unmarked).values(hinted_for=so_far + f" {color}"))
            db.commit()

        if self._rows(sa.select(_game.game_id).where(is_unmarked)):
            self._write(club_id, mark)

    def awaiting_review(self) -> list[str]:
        query = sa.select(club_records.c.game_id).where(club_records.c.awaits_review == sa.true())
        return [row[0] for row in self._rows(query)]

    def unreviewed(self, game_id: str) -> Unreviewed | None:
        is_due = (club_records.c.game_id == game_id) & (club_records.c.awaits_review == sa.true())
        query = _RESULTS.add_columns(_game.club_id, club_records.c.record).join(club_records).where(is_due)
        rows = self._rows(query)
        return (
            Unreviewed(rows[0].club_id, _result(*rows[0][:-2]), json.loads(rows[0].record)) if rows else None
        )

    def add_review(self, club_id: str, game_id: str, review: dict[Color, Verdict]) -> None:
        is_record = club_records.c.game_id == game_id

        def add(db: sa.Connection) -> None:
            values = {"changed": next_version(db, club_id), "review": _ascii_json(_REVIEW, review)}
            is_due = (_game.game_id == game_id) & (_game.club_id == club_id) & _game.review.is_(None)
            if values["changed"] and db.execute(club_games.update().where(is_due).values(values)).rowcount:
                db.execute(club_records.update().where(is_record).values(awaits_review=False))
                db.execute(club_records.delete().where(is_record, ~sa.exists().where(games.c.id == game_id)))
                db.commit()

        self._write(club_id, add)

    def _write(self, club_id: str, work: Callable[[sa.Connection], T]) -> T:
        def under_lock(db: sa.Connection) -> T:
            lock_club(db, club_id)
            return work(db)

        return self._log.write(under_lock)

    def _rows(self, query: sa.Executable) -> Sequence[Any]:
        return self._log.read(lambda db: db.execute(query).all())


def _result(
    game: str,
    outcome: str,
    finished: int | None,
    changed: int,
    hinted_for: str | None,
    review: str | None,
    is_stored: bool = True,
) -> Result:
    verdicts = _parsed(_REVIEW, review) if review else None
    hinted = tuple(map(Color, (hinted_for or "").split()))
    return Result(game, _parsed(_OUTCOME, outcome), finished, changed, hinted, verdicts, is_stored)


def _parsed(kind: TypeAdapter[T], text: str) -> T:
    try:
        return kind.validate_json(text)
    except ValidationError:
        raise DamagedError("a saved club is damaged, and was left untouched") from None


def club_json(club: Club) -> str:
    return _ascii_json(_CLUB, club)


def evening_json(evening: Evening) -> str:
    return _ascii_json(_EVENING, evening)


def _ascii_json(kind: TypeAdapter[T], value: T) -> str:
    """As ASCII, which a database of any encoding can hold."""
    body = kind.dump_json(value).decode()
    return body if body.isascii() else json.dumps(json.loads(body), separators=(",", ":"))
