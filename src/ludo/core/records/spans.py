"""Sets of roll numbers, kept as rising runs and written as in `3-5 9`."""

import re
from collections.abc import Iterable

from ludo.core.errors import RecordError, excerpt, quoted

Spans = tuple[range, ...]

_SPAN = re.compile(r"([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,8}))?")


def with_roll(spans: Spans, number: int) -> Spans:
    """`number` is above all the others."""
    if spans and spans[-1].stop == number:
        return (*spans[:-1], range(spans[-1].start, number + 1))
    return (*spans, range(number, number + 1))


def spans_of(rising: Iterable[int]) -> Spans:
    spans: list[range] = []
    for number in rising:
        spans[-1:] = with_roll(tuple(spans[-1:]), number)
    return tuple(spans)


def up_to(spans: Iterable[range], last: int) -> Spans:
    return tuple(range(span.start, min(span.stop, last + 1)) for span in spans if span.start <= last)


def write_spans(spans: Spans, separator: str = " ") -> str:
    return separator.join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def parse_spans(text: str, after: int) -> list[range]:
    """Every number must be above `after`."""
    spans = []
    for word in text.replace(",", " ").split():
        match = _SPAN.fullmatch(word)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or span.start <= after:
            raise RecordError(
                f"cannot read {quoted(word)}: list the rolls in rising order, as in '3-5 9'",
                reason="unreadable_roll_list",
                text=excerpt(word),
            )
        spans.append(span)
        after = span[-1]
    return spans
