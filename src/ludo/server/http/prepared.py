"""Sending an answer that has been compressed already."""

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ludo.service.prepared import Prepared


class PreparedResponse(Response):
    def __init__(self, answer: Prepared) -> None:
        super().__init__()
        self._answer = answer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        plain, gzipped, media_type, disposition = self._answer
        headers = {"Vary": "Accept-Encoding"}
        if disposition:
            headers["Content-Disposition"] = disposition
        if takes_gzip := "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
        response = Response(gzipped() if takes_gzip else plain(), headers=headers, media_type=media_type)
        await response(scope, receive, send)
