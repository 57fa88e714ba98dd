"""A large answer on its way from a worker to a client. The server never holds all of it unpacked."""

import gzip
import io
from collections.abc import Iterator
from typing import NamedTuple, Self

from pydantic_core import to_json

_PIECE_BYTES = 256 * 1024


class PackedJson(NamedTuple):
    size: int  # unpacked, which for the largest record is over 30 MB
    content: bytes

    @classmethod
    def of(cls, value: object) -> Self:
        text = to_json(value)
        return cls(len(text), gzip.compress(text, compresslevel=1))

    def pieces(self) -> Iterator[bytes]:
        with gzip.open(io.BytesIO(self.content)) as file:
            while piece := file.read(_PIECE_BYTES):
                yield piece
