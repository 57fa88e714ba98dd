"""An evening as its members and its projector see it."""

from itertools import zip_longest

from ludo.clubs import points, protocol
from ludo.clubs.club import Club
from ludo.clubs.evening import DrawnTable, Evening
from ludo.clubs.points import Results


def summaries(club: Club) -> list[protocol.EveningSummary]:
    running = club.running_evening
    numbered = reversed(list(enumerate(club.evening_times, start=1)))
    return [{"number": n, "at": at, "is_over": running is None or n != running.number} for n, at in numbered]


def evening(club: Club, shown: Evening, results: Results) -> protocol.Evening:
    return {
        "number": shown.number,
        "at": shown.at,
        "is_over": shown.is_over,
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
                "tables": [_table(club, n, table, results) for n, table in enumerate(each.tables, start=1)],
            }
            for number, each in enumerate(shown.rounds, start=1)
        ],
        "standings": _standings(club, shown, results),
        "tables_in_play": len(points.tables_in_play(club, shown, results)),
        "next": shown.next_step,
    }


def _table(club: Club, number: int, table: DrawnTable, results: Results) -> protocol.EveningTable:
    played = {seat.color: seat for seat in results[table.game].outcome.seats} if table.game in results else {}
    placed = points.placings_at(club, table, results)
    seats: list[protocol.EveningSeat] = []
    for color in played or table.members:
        member, seat, placing = table.members.get(color), played.get(color), placed.get(color)
        seats.append(
            {
                "color": color,
                "member": member and club.now_known_as(member),
                "name": member and club.name_of(member),
                "bot": seat.bot if seat else None,
                "is_absent": seat is not None and seat.is_absent,
                "place": placing.place if placing else None,
                "points": round(float(placing.points), 2) if placing else None,
            }
        )
    return {
        "number": number,
        "game": table.game,
        "status": points.status_of(club, table, results),
        "seats": seats,
    }


def _standings(club: Club, shown: Evening, results: Results) -> list[protocol.EveningStanding]:
    entries = points.ranking(club, shown, results)
    present = set(map(club.now_known_as, shown.present))
    return [
        {
            "rank": rank,
            "member": entry.member,
            "name": club.name_of(entry.member),
            "points": round(float(entry.points), 2),
            "games": len(entry.progresses),
            "wins": entry.wins,
            "opponents": round(float(entry.opponents), 2),
            "progress": entry.progress,
            "final_place": entry.final_place,
            "tie_break": points.tie_break(entry, following) if following else None,
            "has_left": entry.member not in present,
        }
        for rank, (entry, following) in enumerate(zip_longest(entries, entries[1:]), start=1)
    ]
