"""The page's files: compressed once, and revalidated so that an upgrade shows at once."""

import gzip
import hashlib
from dataclasses import dataclass
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from ludo.server.refusals import ServerRefusalError

_FOLDER = Path(__file__).parents[2] / "web"
# Not `mimetypes`: on Windows it reads the registry, which often has .js wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True)
class _Asset:
    plain: bytes
    gzipped: bytes
    etag: str


class Page:
    """Serves only the files that it listed, so no address can name a path of its own."""

    def __init__(self) -> None:
        self._paths = {
            path.relative_to(_FOLDER).as_posix(): path
            for path in _FOLDER.rglob("*")
            if path.suffix in _MEDIA_TYPES
        }
        self._assets: dict[Path, _Asset] = {}

    def respond(self, request: Request) -> Response:
        path = self._paths.get(request.scope["path"].removeprefix("/") or "index.html")
        if path is None or request.method not in ("GET", "HEAD"):
            raise ServerRefusalError("no_such_address")
        asset = self._load(path)
        headers = {"ETag": f"W/{asset.etag}", "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if asset.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        body = asset.plain
        if "gzip" in request.headers.get("accept-encoding", "") and len(asset.gzipped) < len(body):
            body, headers["Content-Encoding"] = asset.gzipped, "gzip"
        return Response(body, headers=headers, media_type=_MEDIA_TYPES[path.suffix])

    def _load(self, path: Path) -> _Asset:
        if path not in self._assets:
            plain = path.read_bytes()
            etag = f'"{hashlib.sha256(plain).hexdigest()[:16]}"'
            self._assets[path] = _Asset(plain, gzip.compress(plain, mtime=0), etag)
        return self._assets[path]
