"""Requests that come through a tunnel. Their listener says so, and no header can undo it."""

import ipaddress

from starlette.types import ASGIApp, Receive, Scope, Send

_MARK = "ludo.is_visitor"
_UNKNOWN = "tunnel"


def for_visitors(app: ASGIApp) -> ASGIApp:
    async def marked(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, _MARK: True, "client": (_address_in(scope), 0)}, receive, send)

    return marked


def is_visitor(scope: Scope) -> bool:
    return _MARK in scope


def _address_in(scope: Scope) -> str:
    """It only says whose limits to spend. Cloudflare sets this header, but merely adds to X-Forwarded-For."""
    try:
        address = ipaddress.ip_address(dict(scope["headers"]).get(b"cf-connecting-ip", b"").decode())
    except ValueError:
        return _UNKNOWN
    # Never this machine's, whose limits are the host's own.
    return _UNKNOWN if (getattr(address, "ipv4_mapped", None) or address).is_loopback else str(address)
