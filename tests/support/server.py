"""`ludo serve` in a process of its own, which a test can kill and start again on the same port."""

import os
import re
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from ludo.server.storage.database import open_database

_START_SECONDS = 120


def wait_until(condition, what="the condition", seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


@cache
def _empty_database():
    """Migrated once, which would otherwise be nearly half the work of each start."""
    with tempfile.TemporaryDirectory() as folder:
        open_database(f"sqlite:///{folder}/games.db").dispose()
        return Path(folder, "games.db").read_bytes()


class ServerProcess:
    """Use it in a `with` block. Its database is a file in `folder` unless another is named.

    An argument may hold `{port}`, as in `--public-url http://ludo.test:{port}`, if `port` is given.
    `prelude` is Python that it runs first, to shorten a wait that has no option.
    """

    def __init__(self, folder, *arguments, database=None, port=0, environment=None, prelude=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = database or f"sqlite:///{self.folder / 'games.db'}"
        if database is None and not (self.folder / "games.db").exists():
            (self.folder / "games.db").write_bytes(_empty_database())
        self.arguments = arguments
        self.port = port
        self._program = (
            ["-c", f"{prelude}\nfrom ludo.cli.app import main; main()"] if prelude else ["-m", "ludo"]
        )
        self.environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **(environment or {})}
        self.process = None
        self._log = self.folder / f"server-{id(self):x}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed or logged, over all its starts."""
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    def command(self):
        arguments = [argument.replace("{port}", str(self.port)) for argument in self.arguments]
        return [*self._program, "serve", "--port", str(self.port), "--database", self.database, *arguments]

    def start(self):
        earlier = len(self.output)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self.command()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.environment,
            )

        def announced_port():
            assert self.process.poll() is None, f"the server ended:\n{self.output}"
            return re.search(r"is at http://\S+:(\d+) ", self.output[earlier:])

        try:
            self.port = int(wait_until(announced_port, "the server to start", _START_SECONDS)[1])
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """SIGKILL: it gets no chance to save anything."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()


def workers_of(server):
    def is_worker(process):
        with suppress(psutil.NoSuchProcess):
            return "spawn_main" in " ".join(process.cmdline())

    return list(filter(is_worker, psutil.Process(server.process.pid).children()))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def make_certificate(folder):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -out pem -keyout key"
    names = ["-subj", "/CN=ludo", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request.split(), *names], cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "pem")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
