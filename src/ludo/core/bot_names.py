"""How a seat names a bot, as in `bot:medium`."""

from collections.abc import Sequence

from ludo.core.errors import SetupError, excerpt, quoted
from ludo.core.text import listed, tidy

_PREFIX = "bot:"


def bot_seat(name: str) -> str:
    return _PREFIX + name


def bot_in_seat(text: str) -> str | None:
    """The name in `bot:NAME`, or None for any other text."""
    plain = tidy(text, tight=":")
    return plain.removeprefix(_PREFIX) if plain.startswith(_PREFIX) else None


def checked_bot(name: str, known: Sequence[str]) -> str:
    if name not in known:
        message = f"unknown bot {quoted(name)}: choose {listed(known)}"
        raise SetupError(message, reason="unknown_bot", text=excerpt(name), choices=list(known))
    return name
