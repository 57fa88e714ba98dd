"""Drops the comments and spacing of the page's scripts and style sheets.

The minifiers on PyPI have no wheels for Windows or macOS. These patterns are enough for the page's own files
as Prettier writes them, which tests/web/test_minified.py checks with real parsers.
"""

import re

_COMMENT = re.compile(rb"/\*.*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)
_STRING_OR_PATTERN = rb""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|(?<=[ (])/[^ \n].*/"""
# What stays is in the first group or the second.
_SPACING = {
    ".js": re.compile(rb"(%s)|\s*([{}()\[\],;:=?&|<>])\s*" % _STRING_OR_PATTERN),
    ".css": re.compile(rb"\s*([{};,])\s*|(:)\s+"),
}


def minified(body: bytes, suffix: str) -> bytes:
    spacing = _SPACING.get(suffix)
    return spacing.sub(rb"\1\2", _COMMENT.sub(b"", body)).strip() if spacing else body
