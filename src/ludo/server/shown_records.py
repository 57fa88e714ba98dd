"""Records that the command line hands to the page, through the cache folder that both can reach."""

import re
from contextlib import suppress
from pathlib import Path

from ludo.core.errors import LudoError
from ludo.folders import cache_folder
from ludo.service.ids import digest

_KEY_LENGTH = 24
_KEY = re.compile(f"[0-9a-f]{{{_KEY_LENGTH}}}")


def put_on_show(record: str) -> str:
    """Its key: a hash, which nobody can name who has neither the link nor the record."""
    key = digest(record)[:_KEY_LENGTH]
    path = _path_of(key)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(record.encode("utf-8"))
    except OSError as error:
        raise LudoError(
            f"cannot write {path}: {error.strerror}. Set LUDO_CACHE_DIR to another folder"
        ) from None
    return key


def shown_record(key: str) -> bytes | None:
    with suppress(OSError):
        if _KEY.fullmatch(key):
            return _path_of(key).read_bytes()
    return None


def _path_of(key: str) -> Path:
    return cache_folder() / "shown" / f"{key}.ludo"
