"""From an export's bytes to all that is to be stored: the checks, and a hosted game for each record."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ludo.clubs import evening_views, rounds, views
from ludo.clubs.club import Club, ClubPolicy, Invitation
from ludo.clubs.evening import MOST_ROUNDS, Evening
from ludo.clubs.members import EVER_PER_PLACE
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Result
from ludo.clubs.standings import Tally, count_up_to
from ludo.core.color import COLORS
from ludo.core.game import places_of
from ludo.core.names import recorded_name
from ludo.core.records.reading import read_record
from ludo.core.rules import Rules, check_players
from ludo.server.club_import.archive import Archive, reading, require
from ludo.server.club_import.formats import read_archive
from ludo.server.storage.games import Append, appends_of
from ludo.service import ids
from ludo.service.codec import to_json
from ludo.tables import events
from ludo.tables.apply import Step, table_of
from ludo.tables.devices import Device, Kind
from ludo.tables.table import ClubTie, Seat

_PERSON_ID = re.compile(r"\w{1,40}", re.ASCII)


class NewClub(NamedTuple):
    club: Club
    evenings: Sequence[Evening]
    results: Sequence[Result]
    records: Mapping[str, str]
    games: Mapping[str, Sequence[Append]]  # by id, the events of each game that is to be hosted


def prepare(content: bytes, device: str, kind: Kind, policy: ClubPolicy, now: float) -> NewClub:
    """`device` is the hash of the importer's token. It takes a few milliseconds for each game."""
    archive = read_archive(content)
    club = archive.club
    if len(club.roll) > policy.most_members or len(club.members) > EVER_PER_PLACE * policy.most_members:
        raise ClubRefusalError("export_has_too_many_members", limit=policy.most_members)
    if len(archive.results) > policy.most_games:
        raise ClubRefusalError("export_has_too_many_games", limit=policy.most_games)
    _check(archive)
    games = {}
    for place, result in enumerate(reversed(archive.results)):
        with reading(f"games[{place}].record"):
            record = archive.records.get(result.game)
            require(result.is_stored or record is None)
            if result.is_stored:
                games[result.game] = _finished_game(club, result, record, now)
    with reading("evenings"):
        games |= _restarted_tables(archive, now)
    code = ids.new_token()
    club = replace(
        club,
        token_key=ids.new_key(),
        devices={device: Device((archive.organiser,), kind)},
        invitation=Invitation(code, ids.digest(code)) if archive.has_replaced_link else None,
    )
    return NewClub(club, archive.evenings, archive.results, archive.records, games)


def _check(archive: Archive) -> None:
    """The types are right by now. This checks what refers to what, and then works out every table."""
    club, results = archive.club, {result.game: result for result in archive.results}
    with reading("id"):
        require(ids.is_id(club.id))
    with reading("name"):
        _check_names(club.name)
    with reading("organisers"):
        require(archive.organiser in club.organisers and all(map(_PERSON_ID.fullmatch, club.organisers)))
    with reading("members"):
        for id_, member in club.members.items():
            require(_PERSON_ID.fullmatch(id_) and club.members[club.now_known_as(id_)].merged_into is None)
            _check_names(member.name)
    with reading("seasons"):
        require(club.seasons and sorted(club.seasons, key=lambda each: each.at) == list(club.seasons))
        _check_names(*(each.name for each in club.seasons))
    with reading("corrections"):
        require(all(0 < each.evening <= len(archive.evenings) for each in club.corrections))
        _check_names(*(each.reason for each in club.corrections))
    for place, result in enumerate(reversed(archive.results)):
        with reading(f"games[{place}]"):
            require(results[result.game] is result)
            _check_result(club, result)
    for place, evening in enumerate(archive.evenings):
        with reading(f"evenings[{place}]"):
            require(evening.number == place + 1 and (evening.is_over or evening is club.evening))
            _check_evening(club, evening)
            evening_views.evening(club, evening, results)
    with reading("standings"):
        count_up_to(len(results), club, archive.results, tally := Tally(), {})
        for number in range(1, len(club.seasons) + 1):
            views.season(club, tally, number)


def _check_names(*names: str | None) -> None:
    for name in names:
        require(name is None or recorded_name(name) == name)


def _check_result(club: Club, result: Result) -> None:
    outcome = result.outcome
    colors = [seat.color for seat in outcome.seats]
    require(ids.is_id(result.game) and outcome.status == "over" and len(colors) == len({*colors}) > 0)
    require(not result.review or {*colors} <= result.review.keys())
    require(outcome.evening is None or 0 < outcome.evening <= len(club.evening_times))
    Rules(outcome.rules)
    for seat in outcome.seats:
        require(0 < seat.place <= len(colors) + 1 and 0 <= seat.progress <= 1)
        _check_names(seat.name, seat.bot)
    views.game(club, result)


def _check_evening(club: Club, evening: Evening) -> None:
    tables = [table for each in evening.rounds for table in each.tables]
    seated = {member for table in tables for member in table.members.values()}
    planned = {member for grouping in evening.plan for table in grouping for member in table}
    require(seated | planned | evening.left <= {*evening.entrants} <= club.members.keys())
    require(0 < evening.round_count <= MOST_ROUNDS and 0 < len(evening.rounds) <= evening.round_count + 1)
    require(all(map(ids.is_id, evening.games)) and len({*evening.games}) == len(tables))
    require(0 < evening.table_size <= len(COLORS) and (evening.turn_seconds or 1) > 0)
    check_players(Rules(evening.rules), COLORS[: evening.table_size])


def _finished_game(club: Club, result: Result, text: str | None, now: float) -> list[Append]:
    """A game that begins at the end of its record. Without one, it was stopped before it began."""
    outcome, record = result.outcome, None if text is None else read_record(text)
    seats = {}
    for seat in outcome.seats:
        name = record.names.get(seat.color) if record else seat.name
        bot = record.bots.get(seat.color) if record else seat.bot if seat.is_bots_own else None
        seats[seat.color] = Seat("bot", name, bot) if bot else Seat("human", name)
    members = {seat.color: seat.member for seat in outcome.seats if seat.member}
    called = (record and record.club) or club.name
    log: list[events.Event] = [
        events.Created(
            at=outcome.at,
            is_room=sum(seat.kind == "human" for seat in seats.values()) > 1,
            is_rematch=False,
            own_dice=False,
            turn_seconds=None,
            coach=False,
            rules=outcome.rules,
            seats=seats,
            record=text,
            club=ClubTie(
                club.id, called, members, outcome.evening, outcome.round, outcome.is_final, outcome.started_by
            ),
            is_imported=True,
        )
    ]
    if record:
        log.append(events.Started(at=now, token_hash="", contribution=None, opening=()))
    if record is None or outcome.was_ended:
        log.append(events.Ended(at=now))
    table = table_of(result.game, keys := ids.new_keys(), log)
    require(table.status == "over")
    if record:
        require(record.players == tuple(table.seats) and record.rules == table.rules)
        places = places_of(table.started_game)
        require(bool(table.winners) == outcome.has_winner)
        require(
            all((places[seat.color] == 1) == (seat.place == 1) for seat in outcome.seats if table.winners)
        )
    return [
        Append(result.game, seq, to_json(event), event.at, False, keys if seq == 1 else None)
        for seq, event in enumerate(log, start=1)
    ]


def _restarted_tables(archive: Archive, now: float) -> dict[str, list[Append]]:
    """An unfinished game's secret stays behind, so a tournament's table begins again with a new one."""
    club, finished = archive.club, {result.game for result in archive.results}
    drawn = rounds.new_tables(replace(club, evening=None), club) if archive.unfinished else {}
    return {
        game: appends_of([Step(created, table_of(game, ids.new_keys(), [created]))])
        for game in archive.unfinished
        if game not in finished
        for created in [replace(drawn[game], at=max(now, drawn[game].at))]
    }
