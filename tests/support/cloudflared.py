"""A stand-in for cloudflared and Cloudflare together: a TLS proxy on loopback, with a quick tunnel's log.

The folder STAND_IN holds its certificate, `mode` (how to go wrong), and `runs` (a process id for each start).
A visitor from 127.0.0.N seems to be at 192.0.2.N. SIGUSR1 makes Cloudflare forget the tunnel.
"""

import argparse
import asyncio
import os
import signal
import ssl
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = Path(os.environ["STAND_IN"])
MODE = (FOLDER / "mode").read_text(encoding="utf-8")


def log(text, level="INF"):
    print(f"2026-01-01T12:00:00Z {level} {text}", file=sys.stderr, flush=True)


def target():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    for flag in ("--url", "--metrics", "--grace-period"):
        parser.add_argument(flag)
    parser.add_argument("--config", type=Path, default=Path.home() / ".cloudflared" / "config.yml")
    options = parser.parse_args()
    if "TUNNEL_NAME" in os.environ or "ingress" in options.config.read_text(encoding="utf-8"):
        sys.exit("the user's own settings have taken the place of --url")
    return urlsplit(options.url)


async def copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def forward(origin, reader, writer):
    with suppress(OSError, asyncio.IncompleteReadError):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
        headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        visitor = writer.get_extra_info("peername")[0].replace("127.0.0.", "192.0.2.")
        headers["x-forwarded-for"] = ",".join(filter(None, [headers.get("x-forwarded-for"), visitor]))
        headers |= {"cf-connecting-ip": visitor, "x-forwarded-proto": "https"}
        if "upgrade" not in headers:
            headers["connection"] = "close"  # so that each request's head passes through here
        answers, requests = await asyncio.open_connection(origin.hostname, origin.port)
        head = [first, *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        requests.write("\r\n".join(head).encode("latin-1"))
        await asyncio.gather(copy(reader, requests), copy(answers, writer))
    writer.close()


async def main():
    origin = target()
    if MODE == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    forgotten = partial(
        log, 'Register tunnel error from server side error="Unauthorized: Tunnel not found"', "ERR"
    )
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, forgotten)
    log("Quick tunnels are subject to terms (https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    with (FOLDER / "runs").open("a", encoding="utf-8") as runs:
        print(os.getpid(), file=runs)
    if MODE == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    if MODE != "silent":
        log(f"|  https://stand-in-{os.getpid()}.trycloudflare.com    |")
    if MODE == "blocked":
        log('Failed to dial a quic connection error="timeout"', "ERR")
        log("Retrying connection in up to 2s")
    elif MODE != "silent":
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(FOLDER / "pem", FOLDER / "key")
        port = int(os.environ["STAND_IN_PORT"])
        await asyncio.start_server(partial(forward, origin), "127.0.0.1", port, ssl=tls)
        log("Registered tunnel connection connIndex=0 location=ams01 protocol=quic")
    await asyncio.Future()


with suppress(KeyboardInterrupt):
    asyncio.run(main())
