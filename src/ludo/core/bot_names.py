"""How a seat names a bot, as in `bot:medium`."""

from collections.abc import Sequence

from ludo.core.errors import SetupError, excerpt, quoted
from ludo.core.text import listed, tidy

_PREFIX = "bot:"


def bot_seat(name: str) -> str:
    return _PREFIX + name


def bot_in_seat(text: str) -> str | None:
    """The name in `bot:NAME`, or None for any other text. A file or a module stays as it was typed."""
    plain = tidy(text, tight=":")
    if not plain.startswith(_PREFIX):
        return None
    typed = text.partition(":")[2].strip()
    return typed if set(typed) & set(":./\\") else plain.removeprefix(_PREFIX)


def checked_bot(name: str, known: Sequence[str]) -> str:
    if name not in known:
        message = f"unknown bot {quoted(name)}: choose {listed(known)}"
        raise SetupError(message, reason="unknown_bot", text=excerpt(name), choices=list(known))
    return name
