"""deploy/Caddyfile in a real Caddy. It keeps to loopback, and its own authority signs the certificate."""

import os
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from websockets.sync.client import connect

from tests.support.client import TWO_HUMANS, Feed, RemoteGame
from tests.support.server import ServerProcess, free_port, wait_until

EXAMPLE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
ON_LOOPBACK = (
    "admin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects"
)


@contextmanager
def caddy(folder, port, server):
    if (program := shutil.which("caddy")) is None:
        pytest.skip("Caddy is not installed: apt-get install caddy")
    site = EXAMPLE.read_text(encoding="utf-8")
    for theirs, ours in {"admin off": ON_LOOPBACK, "ludo:5836": f"127.0.0.1:{server.port}"}.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    (folder / "Caddyfile").write_text(site, encoding="utf-8")
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    environment = {**os.environ, **folders, "LUDO_DOMAIN": f"127.0.0.1:{port}"}

    def tls_once_it_answers():
        assert process.poll() is None, (folder / "caddy.log").read_text(encoding="utf-8")
        try:
            tls = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            httpx2.get(f"https://127.0.0.1:{port}/api/health", verify=tls, trust_env=False, timeout=60)
        except (OSError, httpx2.TransportError):
            return None
        return tls

    with (
        (folder / "caddy.log").open("wb") as log,
        subprocess.Popen([program, "run"], cwd=folder, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            yield wait_until(tls_once_it_answers, "Caddy's certificate")
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one IPv4 loopback address")
def test_a_game_is_played_through_it_with_a_limit_for_each_visitor_and_its_id_in_no_log(tmp_path):
    port = free_port()
    url, as_in_compose = f"https://127.0.0.1:{port}", {"FORWARDED_ALLOW_IPS": "*"}

    def client_at(address):
        transport = httpx2.HTTPTransport(tls, local_address=address)
        return httpx2.Client(base_url=url, transport=transport, headers={"Origin": url}, timeout=60)

    with (
        ServerProcess(
            tmp_path, f"--public-url={url}", "--limit=games_per_hour=1", environment=as_in_compose
        ) as server,
        caddy(tmp_path, port, server) as tls,
        client_at("127.0.0.2") as client,
        client_at("127.0.0.3") as other,
    ):
        game = RemoteGame.create(client)
        with connect(game.socket_url().replace("ws:", "wss:"), ssl=tls, proxy=None, origin=url) as events:
            seq = game.play()["seq"]
            Feed(events).next(lambda message: message.get("seq") == seq)

        disguised = {"json": {"seats": TWO_HUMANS}, "headers": {"X-Forwarded-For": "192.0.2.1"}}
        assert client.post("/api/games", **disguised).status_code == 429
        assert other.post("/api/games", **disguised).status_code == 200
        server.stop()
        assert client.get(f"/api/games/{game.id}").status_code == 502

    log = (tmp_path / "caddy.log").read_text(encoding="utf-8")
    assert "certificate obtained" in log
    assert game.id not in log
