"""The standings as CSV, in which no name can become a formula."""

import csv
import io
import unicodedata
from collections.abc import Sequence

from ludo.clubs.protocol import ClubStanding

_COLUMNS = ("rank", *ClubStanding.__annotations__)
_FORMULA_STARTS = ("=", "+", "-", "@")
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
        writer.writerow({**row, "rank": rank, "name": _as_text(row["name"])})
    return text.getvalue()


def _as_text(name: str) -> str:
    """Where cells are parted by semicolons, a spreadsheet begins a new one at each, whatever the quotes."""
    return ";".join(f"'{part}" if _begins_formula(part) else part for part in name.split(";"))


def _begins_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(_FORMULA_STARTS)
