"""What a host chooses for a server."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ludo.core.errors import LudoError
from ludo.server.addresses import Addresses
from ludo.service.limits import CreateKey, Limits

_KEY_VARIABLE = "LUDO_CREATE_KEY"


@dataclass(frozen=True)
class Settings:
    addresses: Addresses
    limits: Limits = field(default_factory=Limits)
    keep_days: float | None = None
    may_open_to_home: bool = False
    create_key: CreateKey | None = None
    metrics_address: str | None = None
    own_bots: Mapping[str, str] = field(default_factory=dict)  # by name: how the host said to load each


def configured_create_key(file: Path | None = None) -> CreateKey | None:
    """From the file, or else the environment. An empty key is an error, lest a slip open the server."""
    if file is None:
        return CreateKey(os.environ[_KEY_VARIABLE], _KEY_VARIABLE) if _KEY_VARIABLE in os.environ else None
    try:
        return CreateKey(file.read_text(encoding="utf-8-sig", errors="replace"), str(file))
    except OSError as error:
        raise LudoError(f"cannot read the key in {file}: {error.strerror}") from None
