"""A Cloudflare quick tunnel: running the user's `cloudflared`, and reading its address from its log."""

import asyncio
import os
import re
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from ludo.core.errors import LudoError

START_SECONDS = 60
_STOP_SECONDS = 3
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"
_INSTALLERS = {"darwin": "brew install cloudflared", "win32": "winget install --id Cloudflare.cloudflared"}

# A failure to get an address names the service's own, at api.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b")
_CONNECTED = re.compile(r"\bRegistered tunnel connection|\bConnection \S+ registered")
# Cloudflare forgets a quick tunnel while a laptop sleeps, and cloudflared then retries for ever.
_FORGOTTEN = re.compile(r"Unauthorized: Tunnel not found")
_LOG_LINE = re.compile(r"\S+ (?P<level>DBG|INF|WRN|ERR|FTL) (?P<text>.*)")
_QUOTED_LENGTH = 300
# These only choose how to reach Cloudflare. Others could start a named tunnel, or change the target.
_KEPT_VARIABLES = ("TUNNEL_TRANSPORT_PROTOCOL", "TUNNEL_EDGE_IP_VERSION", "TUNNEL_EDGE_BIND_ADDRESS")


class TunnelError(LudoError):
    """There is no cloudflared, or it opened no tunnel."""


def find_cloudflared() -> str:
    if program := shutil.which("cloudflared"):
        return program
    installer = _INSTALLERS.get(sys.platform)
    how = f"with '{installer}', or from {_DOWNLOADS}" if installer else f"from {_DOWNLOADS}"
    raise TunnelError(
        f"--share needs cloudflared, a free program that needs no account, and it is not on your PATH: "
        f"install it {how}"
    )


class Tunnel:
    """One run of cloudflared. Its log is never shown once it is open, since errors quote games' addresses."""

    def __init__(self, log: asyncio.StreamReader) -> None:
        self._log = log
        self._complaint = ""
        self.url = ""

    async def wait_until_open(self) -> None:
        """The address is printed before anything answers at it, so this waits for the connection too."""
        try:
            async with asyncio.timeout(START_SECONDS):
                async for line in self._lines():
                    if not self.url and (found := _ADDRESS.search(line)):
                        self.url = found[0]
                    elif self.url and _CONNECTED.search(line):
                        return
                    elif (logged := _LOG_LINE.match(line)) is None:
                        self._complaint = line or self._complaint  # a fatal error is printed bare
                    elif logged["level"] in ("ERR", "FTL"):
                        self._complaint = logged["text"]
            problem = "cloudflared ended without opening a tunnel"
        except TimeoutError:
            problem = f"cloudflared opened no tunnel in {START_SECONDS} seconds"
        said = f". It said: {self._complaint[:_QUOTED_LENGTH]}" if self._complaint else ""
        raise TunnelError(f"{problem}: check this machine's internet connection{said}")

    async def wait_until_lost(self) -> None:
        async for line in self._lines():
            if _FORGOTTEN.search(line):
                return

    async def _lines(self) -> AsyncIterator[str]:
        while not self._log.at_eof():
            with suppress(ValueError):  # a line too long for the buffer
                yield (await self._log.readline()).decode(errors="replace").strip()


@asynccontextmanager
async def open_tunnel(program: str, target: str) -> AsyncIterator[Tunnel]:
    """A tunnel to the address `target`. cloudflared has ended by the time that the block is left."""
    with tempfile.TemporaryDirectory(prefix="fair-ludo-") as folder:
        # The rules in the user's own file would win over --url, and could publish their other services.
        config = Path(folder, "config.yml")
        config.write_text("no-autoupdate: true\n", encoding="utf-8")
        options = [
            "--config",
            str(config),
            "--url",
            target,
            "--metrics",
            "127.0.0.1:0",
            "--grace-period",
            "1s",
        ]
        try:
            # In this process's group, so that it ends too when the terminal is closed.
            process = await asyncio.create_subprocess_exec(
                program,
                "tunnel",
                *options,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                env=_environment(),
            )
        except OSError as error:
            raise TunnelError(f"cannot run {program}: {error.strerror}") from None
        try:
            assert process.stdout is not None
            tunnel = Tunnel(process.stdout)
            await tunnel.wait_until_open()
            yield tunnel
        finally:
            await _end(process)


def _environment() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TUNNEL_") or name in _KEPT_VARIABLES
    }
    # Older versions try only QUIC for a quick tunnel, which fails on a network that blocks UDP.
    return {"TUNNEL_TRANSPORT_PROTOCOL": "auto", **kept}


async def _end(process: asyncio.subprocess.Process) -> None:
    try:
        with suppress(ProcessLookupError, TimeoutError):
            process.terminate()
            await asyncio.wait_for(process.communicate(), _STOP_SECONDS)
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
