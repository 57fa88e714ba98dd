"""`ludo --share`, with the stand-in as the only cloudflared that it can find."""

import re
import shlex
import sys
from pathlib import Path

import httpx2
import psutil

from ludo.folders import cache_folder
from tests.support.server import ServerProcess, free_port, make_certificate, wait_until

_PRELUDE = """
import os, sys, webbrowser
from functools import partial
from ludo.cli import app, serve
from ludo.server import settings, sharing, tunnel
from ludo.service.limits import Limits
os.setsid()  # a group of its own, as a shell would give it
webbrowser.open = lambda url: os.write(1, f"browser: {{url}}\\n".encode())
app.open_board = partial(serve.open_board, {port})
settings.Settings = partial(settings.Settings, limits=Limits(**{limits}))
sharing.RETRY_SECONDS = 0.05
tunnel.START_SECONDS = {start_seconds}
app.main()
"""


class SharedLudo(ServerProcess):
    def __init__(self, folder, mode="", *, start_seconds=60, **limits):
        self.edge_port, self._limits, self._start_seconds = free_port(), limits, start_seconds
        environment = {
            "PATH": str(folder),
            "HOME": str(folder),
            "LUDO_DATA_DIR": str(folder),
            "LUDO_CACHE_DIR": str(cache_folder()),
            "STAND_IN": str(folder),
            "STAND_IN_PORT": str(self.edge_port),
            "TUNNEL_NAME": "the user's own",
        }
        super().__init__(folder, port=free_port(), environment=environment)
        self._tls = make_certificate(self.folder)
        self._tls.check_hostname = False
        self.set_mode(mode)
        (self.folder / "runs").touch()
        (self.folder / ".cloudflared").mkdir()
        (self.folder / ".cloudflared" / "config.yml").write_text("ingress:\n  - service: hello_world\n")
        stand_in = shlex.join([sys.executable, str(Path(__file__).with_name("cloudflared.py"))])
        (self.folder / "cloudflared").write_text(f'#!/bin/sh\nexec {stand_in} "$@"\n', encoding="utf-8")
        (self.folder / "cloudflared").chmod(0o755)

    def command(self):
        prelude = _PRELUDE.format(port=self.port, limits=self._limits, start_seconds=self._start_seconds)
        return ["-c", prelude, "--share"]

    def set_mode(self, mode):
        (self.folder / "mode.new").write_text(mode, encoding="utf-8")
        (self.folder / "mode.new").replace(self.folder / "mode")

    @property
    def runs(self):
        """The stand-in's process ids, one for each time that it was started."""
        return [int(line) for line in (self.folder / "runs").read_text(encoding="utf-8").split()]

    @property
    def cloudflared(self):
        return psutil.Process(wait_until(lambda: self.runs, "cloudflared to start")[-1])

    def link(self, number=1):
        """The address that it prints for its first tunnel, or for a later one."""

        def printed():
            assert self.process.poll() is None, self.output
            return re.findall(r"can open (https://\S+)\n", self.output)[number - 1 :]

        return wait_until(printed, "a tunnel")[0]

    def visitor(self, link=None, address="127.0.0.1"):
        """A client at the far end of the tunnel."""
        link = link or self.link()
        return httpx2.Client(
            base_url=f"https://127.0.0.1:{self.edge_port}",
            headers={"Host": link.removeprefix("https://"), "Origin": link},
            transport=httpx2.HTTPTransport(self._tls, local_address=address),
            trust_env=False,
            timeout=60,
        )
