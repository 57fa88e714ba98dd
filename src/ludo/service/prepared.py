"""An answer that many will be sent, encoded and compressed once."""

import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ludo.service.codec import to_json

JSON = "application/json"
_GZIP = 16 + zlib.MAX_WBITS


class Prepared(NamedTuple):
    """Only the form that the client accepts is asked for."""

    plain: Callable[[], bytes]
    gzipped: Callable[[], bytes]
    media_type: str = JSON
    disposition: str | None = None


def prepared(text: str, media_type: str = JSON, disposition: str | None = None) -> Prepared:
    plain = text.encode()
    gzipped = zlib.compress(plain, wbits=_GZIP)
    return Prepared(lambda: plain, lambda: gzipped, media_type, disposition)


class SharedFields:
    """The start of a JSON object, which each reader's own fields complete. Neither part may be empty."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._plain = to_json(fields).encode()[:-1] + b","
        self._compressor = zlib.compressobj(wbits=_GZIP)
        self._gzipped = self._compressor.compress(self._plain) + self._compressor.flush(zlib.Z_SYNC_FLUSH)

    def completed(self, fields: Mapping[str, object]) -> Prepared:
        rest = to_json(fields).encode()[1:]

        def gzipped() -> bytes:
            compressor = self._compressor.copy()
            return self._gzipped + compressor.compress(rest) + compressor.flush()

        return Prepared(lambda: self._plain + rest, gzipped)
