"""Game ids and seat tokens. Only a token's hash is ever stored."""

import base64
import hashlib
import hmac
import re
import secrets

_GAME_ID = re.compile(r"[a-z2-7]{24}")
_ID_BYTES = 15
_TOKEN_BYTES = 24


def new_game_id() -> str:
    return _game_id(secrets.token_bytes(_ID_BYTES))


def rematch_id(token_key: str) -> str:
    """Derived, so that players who ask for a rematch at once all name the same game."""
    return _game_id(_derive(token_key, "rematch")[:_ID_BYTES])


def is_game_id(text: str) -> bool:
    return _GAME_ID.fullmatch(text) is not None


def new_token_key() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def retry_token(token_key: str, idempotency_key: str) -> str:
    """Derived, so that a retried join gets its token again although none is stored."""
    derived = _derive(token_key, f"join {idempotency_key}")[:_TOKEN_BYTES]
    return base64.urlsafe_b64encode(derived).decode("ascii")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def _game_id(raw: bytes) -> str:
    return base64.b32encode(raw).decode("ascii").lower()


def _derive(key: str, purpose: str) -> bytes:
    return hmac.digest(bytes.fromhex(key), purpose.encode("utf-8"), "sha256")
