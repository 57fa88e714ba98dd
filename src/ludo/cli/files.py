"""Reading and writing the files that commands name."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ludo.core.errors import LudoError
from ludo.core.game import Game
from ludo.core.records.reading import RECORD_BYTES

RecordFile = Annotated[str, typer.Argument(metavar="FILE", help="A .ludo record, or - for standard input.")]


def read_game(file: str) -> Game:
    return Game.from_record(read_bytes(file))


def read_bytes(file: str) -> bytes:
    """A record's. One byte past the limit is enough to refuse a file or an endless pipe."""
    try:
        if file == "-":
            return sys.stdin.buffer.read(RECORD_BYTES + 1)
        with Path(file).open("rb") as stream:
            return stream.read(RECORD_BYTES + 1)
    except OSError as error:
        raise LudoError(f"cannot read {file}: {error.strerror}") from None
