"""Brings the lines of a record from how people type them to how Fair Ludo writes them."""

import re

from ludo.core.color import COLORS
from ludo.core.records.header import is_header_line

# Its number, the line as typed, and the same tidied and without its remark.
Line = tuple[int, str, str]

VERSION = re.compile(r"ludo:([0-9][0-9.]*)")
# Any sign, or the `o` that Word leaves of a hollow bullet; then `1.`, `1)`, `(1)`, `1:`, `1` or `a.`.
_MARKER = re.compile(r"(?:[^\w\s(?]+ ?|o )?(?:\(?[0-9]{1,9}(?: ?[.):-]){0,2} ?|\(?[a-z]{1,2}[.)] ?)?")
_PLAY = re.compile(
    rf"({'|'.join(COLORS)})[ :,-]{{0,2}}"
    r"(?:(?:rolls|rolled|throws|threw)(?: a)?[ :]?)?"
    r"((?:[0-9]|from |pass|resign).*)"
)
_FROM_TO = re.compile(r"(?:from )?(?<![0-9])([0-9]{1,2}) ?(?:to|-{0,2}>|=>|\u2192|\u27f6) ?([0-9])")
# What the terminal says after a move, which follows from it.
_TOLD_AFTER = re.compile(r"(?:, ?taking [a-z0-9, ]{1,60})?(?: ?\(forced:[^()]{1,80}\))?$")
# A dash parts the die from its move only where a whole move follows, since `4-5` is itself one.
_AFTER_DIE = re.compile(r"^([0-9]{1,9})(?: ?[,;:] ?|-(?=[0-9]{1,2}-[0-9]|[a-z]))")


def as_written(lines: list[Line]) -> list[Line]:
    """A title stays as it is, whatever it looks like. It stands above a version line that is in no list."""
    start = next((index for index, (_, _, plain) in enumerate(lines) if VERSION.fullmatch(plain)), 0)
    rewritten = ((number, line, _rewritten(plain)) for number, line, plain in lines[start:])
    return [*lines[:start], *(each for each in rewritten if each[2])]


def _rewritten(plain: str) -> str:
    """What cannot be made out is left alone, so that its error quotes what was typed."""
    marker = match[0] if (match := _MARKER.match(plain)) else ""
    rest = plain.removeprefix(marker)
    if play := _PLAY.fullmatch(rest):
        return f"{play[1]} {_roll_and_move(play[2])}"
    # A name is read from the line as typed, after its first colon.
    is_header = ":" not in marker and (is_header_line(rest) or VERSION.fullmatch(rest))
    is_empty_item = not rest and not marker.isdecimal()
    return rest if is_header or is_empty_item else plain


def _roll_and_move(text: str) -> str:
    text = _TOLD_AFTER.split(text.rstrip(" .,;"))[0].replace("enter a pawn", "0-1")
    text = _AFTER_DIE.sub(r"\1 ", _FROM_TO.sub(r"\1-\2", text))
    return text.replace(":", " ").removesuffix(" no move").replace("passes", "pass")
