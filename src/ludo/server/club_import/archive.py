"""What an export holds, whichever format it came in, and the refusal of one that makes no sense."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import ValidationError

from ludo.clubs.club import Club
from ludo.clubs.evening import Evening
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Result
from ludo.core.errors import LudoError, excerpt


class Archive(NamedTuple):
    """Its club has no device, key or link yet."""

    club: Club
    organiser: str  # whom the importer becomes
    has_replaced_link: bool
    evenings: Sequence[Evening]
    unfinished: Sequence[str]  # the tables of the current round that were still in play
    results: Sequence[Result]  # in the order in which they ended, numbered from 1
    records: Mapping[str, str]


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Whatever the rules or the views cannot make sense of is damage, in this part of the file."""
    try:
        yield
    except ValidationError as error:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in error.errors()[0]["loc"])
        raise ClubRefusalError("export_damaged", part=excerpt(f"{part}{path}".lstrip("."))) from None
    except (
        LudoError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        AssertionError,
        ArithmeticError,
        StopIteration,
    ) as error:
        if isinstance(error, ClubRefusalError) and error.reason == "export_damaged":
            raise
        raise ClubRefusalError("export_damaged", part=part) from None


def require(condition: object) -> None:
    if not condition:
        raise ValueError
