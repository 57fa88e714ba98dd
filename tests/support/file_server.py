"""The static site, under a sub-path of a plain file server that compresses nothing and adds no header."""

import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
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
    def copyfile(self, source, outputfile):
        content = self.server.owner.spoil(self.path, source.read())
        self.server.owner.sent.append((self.path, len(content)))
        outputfile.write(content)

    def log_message(self, *arguments):
        pass


class FileServer:
    def __init__(self, root, contents=None):
        self.root, self.port = Path(root), free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/{SUB_PATH}"
        self.sent = []
        self.spoil = lambda path, content: content
        self._server = None
        self.publish(contents or built_site())

    def publish(self, contents):
        write_site(self.root / SUB_PATH, contents)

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
