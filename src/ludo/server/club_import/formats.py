"""Reading an export's bytes, and today's format."""

import json
import re
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, TypeAdapter

from ludo.clubs.club import Club, Member
from ludo.clubs.evening import Evening
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Outcome, Result, Verdict
from ludo.core.color import Color
from ludo.server.club_import import format_1
from ludo.server.club_import.archive import Archive, reading, require
from ludo.service.clubs.exporting import FORMAT, PLAIN_FIELDS

# Beyond any time, in seconds, or any count. A browser cannot show a date much later.
_LARGEST = 1e11
_LOOKS_LIKE_ONE = re.compile(r'\s*\{.*"(standings|counts_marked)"', re.DOTALL)
_START_BYTES = 4000
_CLUB = TypeAdapter(Club)


class _Member(BaseModel):
    id: str
    member: Member


class _Evening(BaseModel):
    draw: Evening
    unfinished: list[str]


class _Result(BaseModel):
    game: str
    outcome: Outcome
    hinted: tuple[Color, ...]
    review: dict[Color, Verdict] | None


class _Game(BaseModel):
    result: _Result
    record: str | None
    is_stored: bool
    is_struck: bool


class _Export(BaseModel):
    """The keys that are for people and programs, such as the standings, follow from these."""

    id: str
    name: str
    created_at: float
    counts_marked: bool
    organiser: str
    has_replaced_link: bool
    members: list[_Member]
    evenings: list[_Evening]
    games: list[_Game]


def read_archive(content: bytes) -> Archive:
    export = _parsed(content)
    number = export.get("format") if isinstance(export, dict) else None
    if type(number) is int and number > FORMAT:
        raise ClubRefusalError("export_is_newer")
    if number is None or "counts_marked" not in export:
        raise ClubRefusalError("not_an_export")
    if number not in (1, FORMAT):
        raise ClubRefusalError("export_damaged", part="format")
    return format_1.archive_of(export) if number == 1 else _archive_of(export)


def _parsed(content: bytes) -> Any:
    try:
        return json.loads(content, parse_float=_float, parse_int=_int, parse_constant=_float)
    except (ValueError, RecursionError) as error:
        start = content[:_START_BYTES].decode(json.detect_encoding(content), errors="ignore")
        if not _LOOKS_LIKE_ONE.match(start):
            raise ClubRefusalError("not_an_export") from None
        part = f"JSON {error.lineno}:{error.colno}" if isinstance(error, json.JSONDecodeError) else "JSON"
        raise ClubRefusalError("export_damaged", part=part) from None


def _float(text: str) -> float:
    require(abs(value := float(text)) < _LARGEST)
    return value


def _int(text: str) -> int:
    require(abs(value := int(text)) < _LARGEST)
    return value


def _archive_of(parsed: dict[str, Any]) -> Archive:
    with reading(""):
        export = _Export.model_validate(parsed)
        named = export.model_dump(include={"id", "name", "created_at", "counts_marked"})
        plain = {name: parsed.get(name) for name in PLAIN_FIELDS}
        club = _CLUB.validate_python({**named, **plain, "token_key": "", "devices": {}})
    evenings = [each.draw for each in export.evenings]
    club = replace(
        club,
        members={each.id: each.member for each in export.members},
        struck=frozenset(each.result.game for each in export.games if each.is_struck),
        evening=evenings[-1] if evenings else None,
        evening_times=tuple(each.at for each in evenings),
    )
    results = [
        Result(kept.game, kept.outcome, number, number, kept.hinted, kept.review, each.is_stored)
        for number, each in enumerate(reversed(export.games), start=1)
        for kept in [each.result]
    ]
    records = {each.result.game: each.record for each in export.games if each.record is not None}
    unfinished = export.evenings[-1].unfinished if evenings else []
    return Archive(club, export.organiser, export.has_replaced_link, evenings, unfinished, results, records)
