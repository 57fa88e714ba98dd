"""Ids, keys and tokens, of games and of clubs. Only a token's hash is ever stored."""

import base64
import hashlib
import hmac
import re
import secrets

from ludo.core.records.proof import new_secret
from ludo.tables.table import Keys

_ID = re.compile(r"[a-z2-7]{24}")
_ID_BYTES = 15
_MEMBER_ID_LENGTH = 12
_TOKEN_BYTES = 24


def new_id() -> str:
    return base64.b32encode(secrets.token_bytes(_ID_BYTES)).decode("ascii").lower()


def new_member_id() -> str:
    """It is no secret, so it can be short. The letter keeps a spreadsheet from taking it for a number."""
    return f"m{new_id()}"[:_MEMBER_ID_LENGTH]


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_key() -> str:
    return secrets.token_hex(32)


def new_keys() -> Keys:
    return Keys(new_secret(), new_key(), series=secrets.token_hex(16))


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def retry_token(token_key: str, idempotency_key: str) -> str:
    """Derived, so that a retried join gets its token again although none is stored."""
    return derived_token(token_key, f"join {idempotency_key}")


def derived_token(token_key: str, purpose: str) -> str:
    derived = hmac.digest(bytes.fromhex(token_key), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(derived[:_TOKEN_BYTES]).decode("ascii")


def derived_id(token_key: str, purpose: str) -> str:
    derived = hmac.digest(bytes.fromhex(token_key), purpose.encode(), "sha256")
    return base64.b32encode(derived[:_ID_BYTES]).decode("ascii").lower()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
