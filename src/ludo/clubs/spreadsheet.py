"""The standings, and a tournament's draw and ranking, as CSV in which no name can become a formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from ludo.clubs.protocol import ClubStanding, Evening
from ludo.core.spreadsheets import as_text

_STANDINGS = ("rank", *ClubStanding.__annotations__)
_DRAW = ("round", "final", "table", "color", "team", "member", "name", "absent", "place", "points", "status")
_RANKING = ("rank", "member", "name", "points", "correction", "games", "wins", "opponents", "progress")
# Without it, Excel reads the file in the machine's own code page.
_BYTE_ORDER_MARK = "\ufeff"


def standings_csv(rows: Sequence[ClubStanding]) -> str:
    # As on the page: equal ratings share a rank, and whoever has not played has none.
    ratings = [row["rating"] for row in rows if row["games"]]
    ranked = ({**row, "rank": ratings.index(row["rating"]) + 1 if row["games"] else None} for row in rows)
    return _written(_STANDINGS, ranked)


def draw_csv(evening: Evening) -> str:
    """A row for each seat of each round."""
    rows = []
    for drawn in evening["rounds"]:
        for table in drawn["tables"]:
            sides = list(dict.fromkeys(seat["side"] for seat in table["seats"]))
            is_entered = table["entered"] is not None and table["status"] == "over"
            rows += [
                {
                    **seat,
                    "round": drawn["number"],
                    "final": drawn["is_final"],
                    "table": table["number"],
                    "team": sides.index(seat["side"]) + 1 if len(sides) < len(table["seats"]) else None,
                    "absent": seat["is_absent"],
                    "place": None if seat["is_absent"] else seat["place"],
                    "points": None if drawn["is_final"] else seat["points"],
                    "status": "entered" if is_entered else table["status"],
                }
                for seat in table["seats"]
            ]
    return _written(_DRAW, rows)


def ranking_csv(evening: Evening) -> str:
    def correction(member: str) -> float:
        return sum(each["points"] for each in evening["corrections"] if each["member"] == member)

    rows = ({**row, "correction": correction(row["member"])} for row in evening["standings"])
    return _written((*_RANKING, "final_place", "tie_break", "has_left"), rows)


def _written(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    text.write(_BYTE_ORDER_MARK)
    csv.writer(text).writerow(columns)
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC, extrasaction="ignore")
    writer.writerows({**row, "name": as_text(str(row["name"] or ""))} for row in rows)
    return text.getvalue()
