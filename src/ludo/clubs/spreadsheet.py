"""The standings as CSV, in which no name can become a formula."""

import csv
import io
from collections.abc import Sequence

from ludo.clubs.protocol import ClubStanding
from ludo.core.spreadsheets import as_text

_COLUMNS = ("rank", *ClubStanding.__annotations__)
# Without it, Excel reads the file in the machine's own code page.
_BYTE_ORDER_MARK = "\ufeff"


def standings_csv(rows: Sequence[ClubStanding]) -> str:
    text = io.StringIO()
    text.write(_BYTE_ORDER_MARK)
    csv.writer(text).writerow(_COLUMNS)
    writer = csv.DictWriter(text, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    # As on the page: equal ratings share a rank, and whoever has not played has none.
    ratings = [row["rating"] for row in rows if row["games"]]
    for row in rows:
        rank = ratings.index(row["rating"]) + 1 if row["games"] else None
        writer.writerow({**row, "rank": rank, "name": as_text(row["name"])})
    return text.getvalue()
