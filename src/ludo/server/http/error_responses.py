"""Every error as an HTTP answer of one JSON shape."""

import json
import logging

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from ludo.core.errors import LudoError, excerpt
from ludo.server.storage.database import DamagedGameError, DatabaseError, UnconfirmedError
from ludo.service.refusals import ServerRefusalError
from ludo.tables.refusals import Code, code_of, refusal_view

STATUSES: dict[Code, int] = {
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
_logger = logging.getLogger(__name__)


def refusal_response(error: Exception) -> Response:
    refusal = _as_refusal(error)
    code = code_of(refusal)
    status, headers = STATUSES[code], {}
    if isinstance(error, HTTPException) and error.status_code == 405:
        status, headers = 405, dict(error.headers or {})
    if code == "unauthorized":
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, ServerRefusalError) and refusal.retry_after:
        headers["Retry-After"] = str(refusal.retry_after)
    # As ASCII, since a message may quote text that UTF-8 cannot hold.
    return Response(json.dumps(refusal_view(refusal)), status, headers, "application/json")


def _as_refusal(error: Exception) -> LudoError:
    match error:
        case DamagedGameError():
            return ServerRefusalError("game_damaged")
        case UnconfirmedError():
            _logger.warning("Left a request in doubt: %s", error)
            return ServerRefusalError("database_silent", retry_after=1)
        case DatabaseError():
            _logger.warning("Refused a request: %s", error)
            return ServerRefusalError("database_failed", retry_after=1)
        case LudoError():
            return error
        case RequestValidationError():
            return _first_problem(error)
        case HTTPException(status_code=404):
            return ServerRefusalError("no_such_address")
        case HTTPException(status_code=405):
            return ServerRefusalError("wrong_method")
    return ServerRefusalError("not_json")  # FastAPI's one other complaint is of a body that it cannot parse


def _first_problem(error: RequestValidationError) -> LudoError:
    problem = error.errors()[0]
    path = ".".join(map(str, problem["loc"][1:]))
    if problem["type"] == "json_invalid" or not path:
        return ServerRefusalError("not_json")
    return ServerRefusalError("bad_field", field=excerpt(path), problem=problem["msg"])
