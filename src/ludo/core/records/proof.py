"""Dice that anyone can check. docs/dice.md has the scheme and a test vector.

Rolls are numbered from 1 along the surviving line of play, the opening rolls first.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from ludo.core.engine.state import FACES
from ludo.core.old_pickles import opens_old_pickles

HASH_PATTERN = re.compile(r"[0-9a-f]{64}")  # a secret's too
CONTRIBUTION_PATTERN = re.compile(r"[0-9a-f]{32}")
# Each roll hashes them all, so this bound keeps checking in step with a record's length.
MOST_CONTRIBUTIONS = 64

_SECRET_BYTES = 32
# The bytes below this fall evenly on the six faces.
_EVEN_BYTES = 256 - 256 % FACES


@opens_old_pickles
@dataclass(frozen=True, slots=True)
class Proof:
    """A promise about `count` rolls from number `first` on. Its texts are lower-case hex."""

    hash: str
    first: int
    count: int
    contributions: tuple[str, ...] = ()
    secret: str | None = None  # withheld until the game is over
    restored: str | None = None  # the date of the restore from a backup that brought in this secret

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.count)


def new_secret() -> str:
    return secrets.token_hex(_SECRET_BYTES)


def hash_of(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def proven_die(secret: str, contributions: Sequence[str], number: int) -> int:
    """The face of roll `number`."""
    key = bytes.fromhex(secret)
    prefix = f"fair-ludo-1:{','.join(contributions)}:{number}:"
    blocks = (hmac.digest(key, f"{prefix}{block}".encode("ascii"), "sha256") for block in count())
    return next(byte % FACES + 1 for block in blocks for byte in block if byte < _EVEN_BYTES)
