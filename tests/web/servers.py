"""Servers for the browser tests."""

from tests.support.server import ServerProcess, free_port
from tests.web.browser import LAN_NAME

# A real server has each file revalidated, which is some eighty requests for each load of the page.
_CACHEABLE_FILES = """
from ludo.server import running

def create_app(*arguments, create=running.create_app, **options):
    app = create(*arguments, **options)

    async def cacheable(scope, receive, send):
        async def send_cacheable(message):
            if message["type"] == "http.response.start" and message["status"] == 200:
                message["headers"] = (dict(message["headers"]) | {b"cache-control": b"max-age=3600"}).items()
            await send(message)

        is_file = scope.get("path", "").endswith((".js", ".css", ".json", ".svg"))
        await app(scope, receive, send_cacheable if is_file and "/api/" not in scope["path"] else send)

    return cacheable

running.create_app = create_app
"""


def lan_server(folder, *flags):
    """It answers on loopback's address, and on LAN_NAME as if on a home network."""
    public_url = f"--public-url=http://{LAN_NAME}:{{port}}"
    return ServerProcess(folder, public_url, *flags, port=free_port(), prelude=_CACHEABLE_FILES)
