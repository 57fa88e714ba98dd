"""An evening as its members and its projector see it."""

from itertools import zip_longest

from ludo.clubs import entering, points, protocol
from ludo.clubs.club import Club, Signature
from ludo.clubs.evening import DrawnTable, Evening
from ludo.clubs.points import Results
from ludo.clubs.results import Entered


def person_view(club: Club, person: str) -> protocol.ClubPerson:
    member = club.known(person)
    return {"person": member or person, "name": member and club.name_of(member)}


def entered_view(club: Club, entered: Entered | None) -> protocol.ClubEntered | None:
    if entered is None:
        return None
    return {
        "first": _signature(club, entered.first),
        "last": _signature(club, entered.last) if entered.last else None,
        "revision": entered.revision,
        "is_withdrawn": entered.is_withdrawn,
    }


def _signature(club: Club, signature: Signature) -> protocol.ClubSignature:
    return {**person_view(club, signature.person), "at": signature.at}


def summaries(club: Club) -> list[protocol.EveningSummary]:
    running = club.running_evening
    numbered = reversed(list(enumerate(club.evening_times, start=1)))
    return [
        {
            "number": n,
            "at": at,
            "is_over": running is None or n != running.number,
            "season": club.season_at(at),
        }
        for n, at in numbered
    ]


def evening(club: Club, shown: Evening, results: Results) -> protocol.Evening:
    return {
        "number": shown.number,
        "at": shown.at,
        "is_over": shown.is_over,
        "season": club.season_at(shown.at),
        "on_boards": shown.on_boards,
        "rules": shown.rules,
        "round_count": shown.round_count,
        "table_size": shown.table_size,
        "has_final": shown.has_final,
        "turn_seconds": shown.turn_seconds,
        "rounds": [
            {
                "number": number,
                "is_final": each.is_final,
                "at": each.at,
                "tables": [
                    _table(club, shown, n, table, results) for n, table in enumerate(each.tables, start=1)
                ],
            }
            for number, each in enumerate(shown.rounds, start=1)
        ],
        "corrections": [
            {
                "member": club.now_known_as(each.member),
                "name": club.name_of(each.member),
                "points": each.points,
                "reason": each.reason,
                "made": _signature(club, each.made),
            }
            for each in points.corrections_in(club, shown)
        ],
        "standings": _standings(club, shown, results),
        "tables_in_play": len(points.tables_in_play(club, shown, results)),
        "next": shown.next_step,
    }


def _table(
    club: Club, shown: Evening, number: int, table: DrawnTable, results: Results
) -> protocol.EveningTable:
    result = results.get(table.game)
    played = {seat.color: seat for seat in result.outcome.seats} if result else {}
    entered = result.outcome.entered if result else None
    placed = points.placings_at(club, table, results)
    seats: list[protocol.EveningSeat] = []
    for color, side in entering.sides_at(shown, table).items():
        member, seat, placing = table.members.get(color), played.get(color), placed.get(color)
        seats.append(
            {
                "color": color,
                "member": member and club.now_known_as(member),
                "name": member and club.name_of(member),
                "bot": seat.bot if seat and not shown.on_boards else None,
                "side": side,
                "is_absent": seat is not None
                and seat.is_absent
                and result is not None
                and result.outcome.has_started,
                "place": placing.place if placing else None,
                "points": round(float(placing.points), 2) if placing else None,
            }
        )
    return {
        "number": number,
        "game": table.game,
        "status": points.status_of(club, table, results),
        "seats": seats,
        "entered": entered_view(club, entered),
        "takes_result": entering.takes_result(club, result),
        "was_begun_on_screen": result is not None and result.outcome.has_started and not entered,
    }


def _standings(club: Club, shown: Evening, results: Results) -> list[protocol.EveningStanding]:
    entries = points.ranking(club, shown, results)
    present = set(map(club.now_known_as, shown.present))
    has_progress = points.has_progress(shown, results)
    return [
        {
            "rank": rank,
            "member": entry.member,
            "name": club.name_of(entry.member),
            "points": round(float(entry.points), 2),
            "games": entry.games,
            "wins": entry.wins,
            "opponents": round(float(entry.opponents), 2),
            "progress": entry.progress if has_progress else None,
            "final_place": entry.final_place,
            "tie_break": points.tie_break(entry, following) if following else None,
            "has_left": entry.member not in present,
        }
        for rank, (entry, following) in enumerate(zip_longest(entries, entries[1:]), start=1)
    ]
