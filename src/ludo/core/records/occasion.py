"""The header lines that say where a game was played: its club's round, and its date."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from ludo.core.errors import RecordError, excerpt, quoted

FINAL = "final"

_ROUND = re.compile(rf"{FINAL}|[1-9][0-9]{{0,8}}")
_DATE = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})(?: ([0-9]{2}:[0-9]{2}) utc)?")


def date_at(moment: float) -> str:
    """With its time, since an evening in the Americas is the next day in UTC."""
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%d %H:%M UTC")


def parse_round(text: str) -> str:
    if not _ROUND.fullmatch(text):
        raise RecordError(
            f"a round is a number or '{FINAL}', not {quoted(text)}",
            reason="unreadable_round",
            text=excerpt(text),
        )
    return text


def parse_date(text: str) -> str:
    with suppress(ValueError):
        if match := _DATE.fullmatch(text):
            datetime.fromisoformat(f"{match[1]} {match[2] or '00:00'}")
            return text.upper()
    raise RecordError(
        f"a date is written as in '2026-03-29' or '2026-03-29 18:30 UTC', not {quoted(text)}",
        reason="unreadable_date",
        text=excerpt(text),
    )
