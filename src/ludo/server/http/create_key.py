"""The key that a host can ask of whoever creates a game."""

import hmac
import os
import re
from pathlib import Path

from ludo.core.errors import LudoError
from ludo.service import ids
from ludo.service.limits import Allowance
from ludo.service.refusals import ServerRefusalError

_VARIABLE = "LUDO_CREATE_KEY"
_SHORTEST, _LONGEST = 12, 200
_FIT_FOR_A_HEADER = re.compile(rf"[ -~]{{{_SHORTEST},{_LONGEST}}}")


class CreateKey:
    def __init__(self, text: str, source: str) -> None:
        text = text.strip()
        if not _FIT_FOR_A_HEADER.fullmatch(text):
            raise LudoError(
                f"the key in {source} must be one line of {_SHORTEST} to {_LONGEST} ASCII characters"
            )
        self._digest = ids.digest(text)

    @classmethod
    def configured(cls, file: Path | None = None) -> "CreateKey | None":
        """From the file, or else the environment. An empty key is an error, lest a slip open the server."""
        if file is None:
            return cls(os.environ[_VARIABLE], _VARIABLE) if _VARIABLE in os.environ else None
        try:
            return cls(file.read_text(encoding="utf-8-sig", errors="replace"), str(file))
        except OSError as error:
            raise LudoError(f"cannot read the key in {file}: {error.strerror}") from None

    def check(self, offered: str | None, visitor: str, wrong_keys: Allowance) -> None:
        if not offered:
            raise ServerRefusalError("create_key_missing")
        # Before comparing: if the right key still passed, a refusal would answer each further guess.
        wrong_keys.check(visitor)
        if not hmac.compare_digest(ids.digest(offered), self._digest):
            wrong_keys.spend(visitor)
            raise ServerRefusalError("create_key_wrong")
