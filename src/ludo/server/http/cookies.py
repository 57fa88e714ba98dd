"""A browser's backup of its tokens, in a cookie: Safari clears what scripts store after seven days unused.

The server keeps nothing, and the cookie grants nothing. It only hands the page back what the page put in.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from starlette.requests import cookie_parser

from ludo.server.http.endpoints import WithCookie
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.routing import Request, Routes

_MAX_AGE = 400 * 86_400  # the most that browsers allow
_VALUE_BYTES = 3900  # of the 4,096 that a cookie may have, with its name and attributes
_KEY = re.compile(r"(game|club)\.\w{1,40}", re.ASCII)

routes = Routes()


@dataclass
class BackupBody:
    entries: dict[str, str] = field(default_factory=dict)  # the last used first
    forget: list[str] = field(default_factory=list)


@routes.add("POST", "internal/backup/merge")
async def merge_backup(request: Request) -> object:
    body, origin = request.read(BackupBody), request.headers.get("origin", "")
    if not all(map(_KEY.fullmatch, body.entries)):
        raise ServiceRefusalError("bad_field", field="entries", problem="A key is game.ID or club.ID")
    # Cookies ignore ports, but a server on another port has other games.
    name = "ludo" + "".join(re.findall(r":(\d{1,5})$", origin))
    stored = parse_qsl(cookie_parser(request.headers.get("cookie", "")).get(name, ""))
    replaced = {*body.entries, *body.forget}
    older = {key: value for key, value in stored if _KEY.fullmatch(key) and key not in replaced}
    entries = _fitted(body.entries | older)
    # With no Path it is sent only to this route's folder, wherever a proxy has put that.
    cookie = f"{name}={urlencode(entries)}; Max-Age={_MAX_AGE if entries else 0}; HttpOnly; SameSite=Strict"
    return WithCookie({"entries": entries}, f"{cookie}; Secure" if origin.startswith("https:") else cookie)


def _fitted(entries: dict[str, str]) -> dict[str, str]:
    """As many as a cookie holds: clubs, and then games in their order."""
    kept, room = {}, _VALUE_BYTES
    for key in sorted(entries, key=lambda key: not key.startswith("club.")):
        if (size := len(urlencode({key: entries[key]})) + 1) <= room:
            kept[key], room = entries[key], room - size
    return kept
