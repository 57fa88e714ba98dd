"""The ways in which the server says no. None of them changes a game."""

from typing import Any, Literal

from ludo.core.errors import LudoError

Code = Literal[
    "bad_request",
    "conflict",
    "forbidden",
    "illegal_move",
    "not_found",
    "not_your_turn",
    "rate_limited",
    "stale",
    "storage",
    "too_large",
    "unauthorized",
    "unavailable",
]

_STATUSES: dict[Code, int] = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_your_turn": 403,
    "not_found": 404,
    "conflict": 409,
    "stale": 409,
    "too_large": 413,
    "bad_request": 422,
    "illegal_move": 422,
    "rate_limited": 429,
    "storage": 503,
    "unavailable": 503,
}


class RefusalError(LudoError):
    """A request that is turned down, with one sentence for the player and a code for programs."""

    def __init__(
        self,
        code: Code,
        message: str,
        *,
        state: dict[str, Any] | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.status = _STATUSES[code]
        self.body = {**(state or {}), "error": message, "code": code}
        self.headers = {"Retry-After": str(retry_after)} if retry_after else {}
        if code == "unauthorized":
            self.headers["WWW-Authenticate"] = "Bearer"


def no_such_game() -> RefusalError:
    return RefusalError("not_found", "There is no such game. It may have been deleted.")
