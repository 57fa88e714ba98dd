"""Every error that the product raises on purpose. None of them changes a game."""

_LONGEST_QUOTE = 40


class LudoError(Exception):
    """The base of them all. Its text is one line, fit to show to a user.

    `reason` and `values` say the same as a code and JSON values, which the page words. They are not public.
    A reason is written out where it is raised, so that tests can find them all in the source.
    """

    def __init__(self, *args: object, reason: str | None = None, **values: object) -> None:
        super().__init__(*args)
        self.reason = reason
        self.values = values


class SetupError(LudoError, ValueError):
    """Players, names, bots or seeds that a game cannot be set up with."""


class RulesError(LudoError, ValueError):
    """An unknown preset, switch or value, or switches that contradict each other."""


class PositionError(LudoError, ValueError):
    """A position that cannot be read, or that the rules make impossible."""


class RollError(LudoError, ValueError):
    """A die that is not 1 to 6, or a roll when none is due."""


class IllegalMoveError(LudoError, ValueError):
    """A move that cannot be read, or that a rule stops."""


class RecordError(LudoError, ValueError):
    """A record that cannot be read or replayed. `line` counts from 1, where a line is at fault."""

    def __init__(
        self, cause: str | LudoError, line: int | None = None, *, reason: str | None = None, **values: object
    ) -> None:
        if isinstance(cause, LudoError):
            reason, values = cause.reason, dict(cause.values)
        if line is not None:
            values["line"] = line
        super().__init__(str(cause) if line is None else f"line {line}: {cause}", reason=reason, **values)
        self.line = line


def nested(cause: LudoError) -> dict[str, object]:
    """An error as one of the values of another, whose sentence takes in its own."""
    return {"reason": cause.reason, "values": cause.values}


def quoted(value: object) -> str:
    """A user's value for a message: short, on one line, and with control characters escaped."""
    shown = repr(str(value) if isinstance(value, str) else value)
    return shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "..."


def excerpt(value: object) -> str:
    """The same for an error's values: without the quotation marks, which depend on the language."""
    shown = quoted(value)
    return shown[1:].removesuffix(shown[0]) if isinstance(value, str) else shown
