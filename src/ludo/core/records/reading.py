"""Reads the text of a record. Whether its moves are legal is for `Game` to say."""

import re

from ludo.core.color import COLORS, Color, parse_color
from ludo.core.engine.dice import checked_die
from ludo.core.errors import RecordError, excerpt, quoted
from ludo.core.move import parse_move
from ludo.core.records.header import Header, at_line, is_header_line
from ludo.core.records.mistaken import check_is_one_game, check_is_plain_text
from ludo.core.records.record import FIRST_FORMAT, NEWEST_FORMAT, Entry, Record
from ludo.core.records.typed import VERSION, Line, as_written
from ludo.core.text import decode, tidy, whole_number

# Some 70,000 rolls; a usual game has 400.
RECORD_BYTES = 1_000_000

_ENTRY = re.compile(r"(\S+) (?:([0-9]+)(?: (.+))?|(pass|[0-9]+-.+))")
# Two dice, or two moves. Not `red 4 1 5`, which may be a move that lacks its dash.
_CROWDED = re.compile(
    r"\S+ [1-6](?: | ?[+&] ?| and )[1-6](?:[ ,:]+[0-9]+-.*)?"
    r"|.*[0-9]-[0-9]+(?:/[1-6])?(?:[ ,;]+| and )[0-9]+-[0-9].*"
)
_RESIGNATION = re.compile(r"(\S+) resign(?:s|ed)?\.?")


def read_record(source: str | bytes) -> Record:
    return parse_record(_text_of(source))


def parse_record(text: str) -> Record:
    """Of any length."""
    lines = [
        (number, line, plain)
        for number, line in enumerate(text.splitlines(), 1)
        if (plain := tidy(line, tight=":-/").partition("#")[0].strip())
    ]
    lines = as_written(lines)
    version_line = _find_version(lines)
    check_is_one_game(lines, version_line)
    header = Header()
    entries: dict[int, Entry] = {}
    resigners: dict[int, Color] = {}
    for number, line, plain in lines:
        is_title = number < version_line and not is_header_line(plain) and not _is_entry(plain)
        if number == version_line or is_title:
            continue
        with at_line(number):
            if match := ":" not in plain and _RESIGNATION.fullmatch(plain):
                resigners[number] = parse_color(match[1])
            elif ":" not in plain:
                entries[number] = _joined_to_roll(_parse_entry(plain), entries)
            elif entries or resigners:
                raise RecordError(
                    f"{quoted(plain)} is not a roll, such as 'red 4 1-5': put header lines above the rolls",
                    reason="header_among_rolls",
                    text=excerpt(plain),
                )
            else:
                header.add(number, line, plain)
    return header.record_with(entries, resigners)


def check_record_size(size: int) -> None:
    if size > RECORD_BYTES:
        raise RecordError(
            f"the record is too large: the limit is {RECORD_BYTES:,} bytes",
            reason="record_too_large",
            limit=RECORD_BYTES,
        )


def _text_of(source: object) -> str:
    if not isinstance(source, str | bytes):
        raise RecordError(f"a record is the text or the bytes of a .ludo file, not {quoted(source)}")
    data = source if isinstance(source, bytes) else source[: RECORD_BYTES + 1].encode("utf-8", "replace")
    check_is_plain_text(data)
    check_record_size(len(data))
    if isinstance(source, str):
        return source
    try:
        return decode(source)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "this text cannot be read: save the file as UTF-8"
        raise RecordError(message, line, reason="record_not_text") from None


def _find_version(lines: list[Line]) -> int:
    """The number of the line `ludo: 1`. It is checked first, since a newer format may change all else."""
    for number, _, plain in lines:
        if match := VERSION.fullmatch(plain):
            version = whole_number(match[1])
            if version and version <= NEWEST_FORMAT:
                return number
            if version:
                raise RecordError(
                    f"format {version} is from a newer Fair Ludo: upgrade to read it",
                    number,
                    reason="newer_format",
                    version=version,
                )
            raise RecordError(
                f"unknown format {quoted(match[1])}: write 'ludo: {FIRST_FORMAT}'",
                number,
                reason="unknown_format",
                text=excerpt(match[1]),
                version=FIRST_FORMAT,
            )
    if not lines:
        raise RecordError("the record is empty", reason="record_empty")
    raise RecordError(
        f"this is not a Ludo record: it lacks the line 'ludo: {FIRST_FORMAT}'",
        lines[0][0],
        reason="not_a_record",
        version=FIRST_FORMAT,
    )


def _is_entry(plain: str) -> bool:
    match = _ENTRY.fullmatch(plain) or _RESIGNATION.fullmatch(plain)
    return match is not None and match[1] in COLORS


def _joined_to_roll(entry: Entry, entries: dict[int, Entry]) -> Entry:
    """A move that is written below its roll shares that roll's entry, which it takes out of `entries`."""
    roll = next(reversed(entries.values()), None)
    if (
        entry.die
        or not entry.move
        or entry.move.is_pass
        or not roll
        or roll.move
        or roll.color != entry.color
    ):
        return entry
    return entries.popitem()[1]._replace(move=entry.move)


def _parse_entry(plain: str) -> Entry:
    if _CROWDED.fullmatch(plain):
        raise RecordError(
            f"cannot read {quoted(plain)}: write each die, and each further move, on a line of its own",
            reason="crowded_entry",
            text=excerpt(plain),
        )
    # Two taps on a phone's space bar leave a full stop.
    match = _ENTRY.fullmatch(plain.removesuffix("."))
    if not match:
        raise RecordError(
            f"cannot read {quoted(plain)}: write the colour, die and move, as in 'red 6 0-1'",
            reason="unreadable_entry",
            text=excerpt(plain),
        )
    color, die, move = parse_color(match[1]), match[2], match[3]
    if die is None:
        return Entry(color, None, parse_move(match[4]))
    face = whole_number(die)
    return Entry(color, checked_die(die if face is None else face), parse_move(move) if move else None)
