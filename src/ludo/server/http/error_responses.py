"""Every error as the one JSON shape that clients read: `error` and `code`."""

import json
import logging

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from ludo.core.errors import quoted
from ludo.server.storage.database import DamagedGameError, DatabaseError
from ludo.tables.refusals import RefusalError

_logger = logging.getLogger(__name__)


def refusal_response(error: Exception) -> Response:
    refusal = _as_refusal(error)
    status, headers = refusal.status, refusal.headers
    if isinstance(error, HTTPException) and error.status_code == 405:
        status, headers = 405, dict(error.headers or {})
    # As ASCII, since a message may quote text that UTF-8 cannot hold.
    return Response(json.dumps(refusal.body), status, headers, "application/json")


def _as_refusal(error: Exception) -> RefusalError:
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, DamagedGameError):
        return RefusalError("storage", "This saved game is damaged. It has been left as it is.")
    if isinstance(error, DatabaseError):
        _logger.warning("Refused a request: %s", error)
        message = "The server could not use its database, so nothing was changed. Try again."
        return RefusalError("storage", message, retry_after=1)
    if isinstance(error, RequestValidationError):
        return RefusalError("bad_request", _first_problem(error))
    if isinstance(error, HTTPException):
        return RefusalError("not_found" if error.status_code == 404 else "bad_request", f"{error.detail}.")
    return RefusalError("bad_request", str(error))


def _first_problem(error: RequestValidationError) -> str:
    problem = error.errors()[0]
    path = ".".join(map(str, problem["loc"][1:]))
    if problem["type"] == "json_invalid" or not path:
        return "The body must be a JSON object, sent as Content-Type: application/json."
    return f"{quoted(path)}: {problem['msg']}."
