"""What must keep its order, from left to right, in a language that runs the other way."""

import re

_ITEM = r"(?:[A-Za-z0-9_]+|\d+|\{\w+\})"
_JOINER = r"[-\N{EN DASH}→=:+/]"
_SIGN = r"(?<![^\s('\"«“])[-+\N{MINUS SIGN}≈<>]+"
_TIMES = r"\N{MULTIPLICATION SIGN}"
_SPACE_IN_LATIN = r"(?<=[A-Za-z0-9]),? (?!\{)-*|(?<=ludo): "
_RUN = re.compile(rf"(?:{_SIGN})?{_ITEM}(?:(?:{_JOINER}+|{_SPACE_IN_LATIN}){_ITEM})*{_TIMES}?")
_ORDERED = re.compile(rf"{_JOINER}|{_SIGN}|{_TIMES}")


def left_to_right(text: str) -> str:
    return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def with_runs_in_order(message: str) -> str:
    """Signed numbers, ranges, moves and flags, such as +{points}, 12-16 and --public-url."""
    return _RUN.sub(lambda run: left_to_right(run[0]) if _ORDERED.search(run[0]) else run[0], message)
