"""Files that are easily taken for a record, and what to do with each."""

from ludo.core.errors import RecordError
from ludo.core.records.typed import VERSION, Line

_ZIP = b"PK\x03\x04"
# How each kind begins, and what an archive names among its contents.
_DOCUMENTS = {
    "RTF": (b"{\\rtf", b""),
    "Word (.docx)": (_ZIP, b"word/"),
    "Word (.doc)": (b"\xd0\xcf\x11\xe0", "WordDocument".encode("utf-16-le")),
    "OpenDocument (.odt)": (_ZIP, b"opendocument.text"),
    "PDF": (b"%PDF-", b""),
}


def check_is_plain_text(data: bytes) -> None:
    for kind, (start, content) in _DOCUMENTS.items():
        if data.startswith(start) and content in data:
            raise RecordError(
                f"this is a document in {kind} format, and a record is plain text: "
                "open it, and save or paste its text as a plain text file (.txt, UTF-8)",
                reason="record_is_document",
                kind=kind,
            )
    if data.startswith(_ZIP):
        raise RecordError(
            "this is a ZIP archive, or a document packed as one, and a record is plain text: "
            "unpack it, or save its text as a plain text file (.txt, UTF-8)",
            reason="record_is_archive",
        )


def check_is_one_game(lines: list[Line], version_line: int) -> None:
    """A second begins with another version line after the players, or other players after a roll."""
    has_players = has_play = False
    for number, _, plain in lines:
        names_players = plain.startswith("players:")
        is_version = number > version_line and VERSION.fullmatch(plain)
        if (has_players and is_version) or (has_play and names_players):
            raise RecordError(
                "a second game begins here, and a file holds one: save each game in a file of its own",
                number,
                reason="second_game",
            )
        has_play = has_play or (has_players and number > version_line and ":" not in plain)
        has_players = has_players or names_players
