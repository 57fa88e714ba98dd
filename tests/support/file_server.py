"""The static site, under a sub-path of a plain file server that ignores Range, and can be made to fail."""

import gzip
import re
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from math import inf
from pathlib import Path

import pytest

from ludo.page import pyodide_files
from ludo.page.site import site_contents, write_site
from tests.support.server import free_port

PYODIDE = Path(__file__).parents[2] / "node_modules" / "pyodide"
SUB_PATH = "family/ludo"
needs_pyodide = pytest.mark.skipif(not PYODIDE.exists(), reason="Pyodide is not installed: run npm ci")


@cache
def built_site():
    return site_contents(pyodide_files.from_folder(PYODIDE), None)


class _Handler(SimpleHTTPRequestHandler):
    """One for each connection, which is kept open between requests."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    carried = 0

    def do_GET(self):
        host, file = self.server.owner, Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if host.is_stopped or host.is_cut_off(self.path):
            self.close_connection = True
            return
        content = host.spoil(self.path, file.read_bytes()) if file.is_file() else None
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Cache-Control", "no-cache")
        content = host.as_sent(content)
        if host.compresses:
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.carried + len(content) > host.drops_after:
            content, self.close_connection = content[: host.drops_after - self.carried], True
            host.drops += 1
        self.carried += len(content)
        host.sent.append((self.path, len(content)))
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class FileServer:
    def __init__(self, root, contents=None):
        self.root, self.port = Path(root), free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/{SUB_PATH}"
        self.sent, self.drops = [], 0
        self.spoil = lambda path, content: content  # None is a missing file
        self.is_cut_off = lambda path: False
        self.drops_after = inf  # bytes on one connection
        self.compresses = False
        self._server = None
        self.publish(contents or built_site())

    @property
    def is_stopped(self):
        return self._server is None

    def publish(self, contents):
        write_site(self.root / SUB_PATH, contents)

    def as_sent(self, content):
        return gzip.compress(content, compresslevel=1) if self.compresses else content

    def first_visit_bytes(self):
        """The size of the site in English alone, as this host sends it."""
        needed = (
            body for address, body in built_site().items() if not re.search(r"/text/(?!en/)\w+/", address)
        )
        return sum(len(self.as_sent(body)) for body in needed)

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, directory=self.root))
        self._server.owner = self
        self._server.handle_error = lambda *_: None  # a browser that leaves half-way
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
