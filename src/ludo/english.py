"""Messages from the page's English catalogue, so that the terminal and the library use the same words."""

from functools import cache
from pathlib import Path
from typing import Any

_CATALOGUE = Path(__file__).parent / "page" / "static" / "text" / "en.po"


def english(key: str, **values: object) -> str:
    """The message with its places filled. `count` chooses between singular and plural."""
    message = _messages()[key]
    form: str = message if isinstance(message, str) else message[values["count"] != 1]
    return form.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").format_map(values)  # for ASCII terminals


@cache
def _messages() -> dict[str | None, Any]:
    from babel.messages.pofile import read_po  # here, since most commands never need it

    with _CATALOGUE.open("rb") as file:
        return {message.context: message.id for message in read_po(file)}
