"""The service's log in memory, clubs and all."""

import asyncio
import copy
from dataclasses import dataclass, field

from ludo.clubs.results import Result, reports_of
from ludo.clubs.standings import History, Tally, basis_of
from ludo.service.clubs.store import ClubStore, KeptTally, StoredClub, Unreviewed
from ludo.service.codec import to_json
from ludo.service.log import Log
from ludo.tables.table import Keys


@dataclass
class StoredGame:
    keys: Keys
    bodies: list[str] = field(default_factory=list)
    updated: float = 0
    awaits_bot: bool = False


class MemoryLog(Log):
    def __init__(self):
        self.games, self._people, self._deleted = {}, {}, {}
        self._clubs = MemoryClubs(self)

    @property
    def clubs(self):
        return self._clubs

    async def game(self, game_id):
        return (game.keys, [*game.bodies]) if (game := self.games.get(game_id)) else None

    async def events(self, game_id, after=0, deadline=None):
        return game.bodies[after:] if (game := self.games.get(game_id)) else None

    async def series(self, series, from_generation=0):
        found = [
            (game.keys.generation, id_) for id_, game in self.games.items() if game.keys.series == series
        ]
        return [id_ for generation, id_ in sorted(found) if generation >= from_generation]

    async def series_of_deleted(self, game_id):
        return self._deleted.get(game_id)

    async def people(self, series, deadline=None):
        return self._people.get(series, (0, "{}"))

    async def revisions(self, series, clubs, deadline=None):
        heads = {club: head[1] for club in clubs if (head := self._clubs.head(club))}
        return heads | {each: self._people[each][0] for each in series if each in self._people}

    async def append(self, steps, basis, deadline):
        await asyncio.sleep(0)  # as any real write lets other requests run
        stored = await self.revisions([basis.series], [basis.club])
        if (stored.get(basis.series, 0), stored.get(basis.club, 0)) != (basis.revision, basis.club_revision):
            return False
        firsts = {table.id: table.seq for _, table in reversed(steps)}
        seqs = await self.seqs(firsts)
        if any(first != seqs.get(id_, 0) + 1 for id_, first in firsts.items()):
            return False
        if basis.people:
            self._people[basis.series] = basis.revision + 1, basis.people
        self.insert(steps)
        return True

    def insert(self, steps):
        for event, table in steps:
            game = self.games.setdefault(table.id, StoredGame(table.keys))
            game.bodies.append(to_json(event))
            game.updated, game.awaits_bot = event.at, table.acting_bot is not None
        for game_id, report in reports_of(steps).items():
            self._clubs.note(game_id, report)

    async def delete(self, game_id, deadline=None):
        if game := self.games.pop(game_id, None):
            self._deleted[game_id] = game.keys.series
        self._clubs.forget(game_id)

    async def seqs(self, game_ids):
        return {id_: len(self.games[id_].bodies) for id_ in game_ids if id_ in self.games}

    async def awaiting_bots(self):
        return await self.seqs(id_ for id_, game in self.games.items() if game.awaits_bot)

    async def delete_untouched_since(self, moment, limit):
        old = [id_ for id_, game in self.games.items() if game.updated < moment][:limit]
        for game_id in old:
            await self.delete(game_id)
        return len(old)


class MemoryClubs(ClubStore):
    def __init__(self, log):
        self._log = log
        self._clubs, self._evenings, self._tallies, self._deleted = {}, {}, {}, {}
        self._club_of, self._results, self._records = {}, {}, {}  # by game

    def note(self, game_id, report):
        if (version := self._next_version(report.club_id)) is None:
            return
        known = self._results.get(game_id) or Result(game_id, report.outcome, None, version)
        if known.finished is None:
            finished = version if report.outcome.status == "over" else None
            self._results[game_id] = known._replace(
                outcome=report.outcome, finished=finished, changed=version
            )
            self._club_of[game_id] = report.club_id
            if report.record:
                self._records[game_id] = report.record

    def forget(self, game_id):
        if result := self._results.get(game_id):
            self._next_version(self._club_of[game_id])
            self._results[game_id] = result._replace(is_stored=False)
            if result.finished is None:
                del self._results[game_id]

    def head(self, club_id):
        return (stored := self._clubs.get(club_id)) and (stored.version, stored.revision)

    def load(self, club_id):
        stored = self._clubs.get(club_id)
        return (stored.revision, stored.club) if stored else (0, self._deleted.get(club_id))

    def add(self, club):
        self._clubs[club.id] = StoredClub(club, 1, 1)

    def replace(self, before, club, new_games=(), entered=None):
        stored = self._clubs.get(club.id)
        if stored is None or stored.revision != before.revision:
            return False
        self._clubs[club.id] = StoredClub(club, stored.version + 1, stored.revision + 1)
        if last := before.club.evening:
            self._evenings[club.id, last.number] = last
        self._log.insert(new_games)
        for game_id, outcome in (entered or {}).items():
            finished = self._results[game_id].finished if outcome.entered.last else stored.version + 1
            is_stored = game_id in self._log.games
            self._results[game_id] = Result(game_id, outcome, finished, stored.version + 1, (), {}, is_stored)
            self._club_of[game_id] = club.id
            self._records.pop(game_id, None)
        return True

    def delete(self, club_id):
        for result in self._of(club_id):
            del self._results[result.game]
            self._records.pop(result.game, None)
        if stored := self._clubs.pop(club_id, None):
            self._deleted[club_id] = stored.club.emptied()

    def earlier_evening(self, club_id, number):
        return self._evenings.get((club_id, number))

    def game_count(self, club_id):
        return len(self._of(club_id))

    def results(self, club_id, game_ids):
        return {result.game: result for result in self._of(club_id) if result.game in game_ids}

    def in_play(self, club_id):
        return sorted(
            (each for each in self._of(club_id) if not each.finished), key=lambda each: -each.changed
        )

    def past(self, club_id, count, before=None, of=()):
        found = [
            result
            for result in self._of(club_id)
            if result.finished and (before is None or result.finished < before)
            if not of or any(seat.member in of for seat in result.outcome.seats)
        ]
        return sorted(found, key=lambda result: -result.finished)[:count]

    def records(self, game_ids):
        return {
            id_: self._records[id_] for id_ in game_ids if id_ in self._records and id_ in self._log.games
        }

    def kept_tally(self, club, with_histories):
        kept = self._tallies.get((club.id, basis_of(club)))
        tally, histories = copy.deepcopy(kept) or (Tally(), {})
        since = [each for each in self._of(club.id) if each.finished and each.changed > tally.version]
        return KeptTally(
            kept is not None,
            len(since),
            lambda members: (tally, {member: histories.get(member, History()) for member in members}, since),
        )

    def keep_tally(self, stored, tally, histories):
        self._tallies[stored.club.id, basis_of(stored.club)] = copy.deepcopy((tally, histories))

    def mark_hinted(self, club_id, game_id, color):
        if (result := self._results.get(game_id)) and not (result.finished or color in result.hinted):
            self._next_version(club_id)
            self._results[game_id] = result._replace(hinted=(*result.hinted, color))

    def awaiting_review(self):
        return [id_ for id_ in self._records if self._results[id_].review is None]

    def unreviewed(self, game_id):
        if game_id not in self.awaiting_review():
            return None
        return Unreviewed(self._club_of[game_id], self._results[game_id], self._records[game_id])

    def add_review(self, club_id, game_id, review):
        if self.unreviewed(game_id):
            changed = self._next_version(club_id)
            self._results[game_id] = self._results[game_id]._replace(review=review, changed=changed)

    def _of(self, club_id):
        return [result for id_, result in self._results.items() if self._club_of[id_] == club_id]

    def _next_version(self, club_id):
        if stored := self._clubs.get(club_id):
            self._clubs[club_id] = stored._replace(version=stored.version + 1)
        return stored and stored.version + 1
