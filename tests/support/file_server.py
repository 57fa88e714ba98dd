"""A plain file server, with the site under a sub-path. It compresses nothing, and adds no header."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.server import free_port

PYODIDE = Path(__file__).parents[2] / "node_modules" / "pyodide"
SUB_PATH = "family/ludo"


class _Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, outputfile):
        content = self.server.owner.spoil(self.path, source.read())
        self.server.owner.sent.append((self.path, len(content)))
        outputfile.write(content)

    def log_message(self, *arguments):
        pass


class FileServer:
    def __init__(self, root):
        self.root, self.port = Path(root), free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/{SUB_PATH}"
        self.sent = []
        self.spoil = lambda path, content: content
        self._server = None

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
