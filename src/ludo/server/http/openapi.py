"""The parts of the OpenAPI description that FastAPI cannot work out: commands read their own requests."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel

from ludo.server.http.bodies import MoveBody, Refused, RollBody, StartBody

_REFUSED = {"application/json": {"schema": Refused.model_json_schema()}}
REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "Refused; nothing changed.", "content": _REFUSED},
    503: {"description": "The database failed; nothing changed.", "content": _REFUSED},
}
# For a route that takes a game's id and a seat's token.
WITH_TOKEN = {
    "parameters": [{"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}],
    "security": [{"SeatToken": []}],
}


def command_with(body: type[BaseModel]) -> dict[str, Any]:
    """The same, for one that also takes this body."""
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{body.__name__}"}}}
    is_required = any(field.is_required() for field in body.model_fields.values())
    return {**WITH_TOKEN, "requestBody": {"content": content, "required": is_required}}


class DescribedApp(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        components = description["components"]
        components["securitySchemes"] = {"SeatToken": {"type": "http", "scheme": "bearer"}}
        components["schemas"] |= {
            body.__name__: body.model_json_schema() for body in (MoveBody, RollBody, StartBody)
        }
        return description
