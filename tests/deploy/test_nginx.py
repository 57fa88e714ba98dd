"""deploy/nginx.conf in a real nginx, with only its ports and its certificate changed."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from websockets.sync.client import connect

from tests.support.analyses import LONGEST_SECONDS
from tests.support.client import TWO_HUMANS, Feed, RemoteGame, ok, record_from
from tests.support.postgres import frozen
from tests.support.server import ServerProcess, free_port, make_certificate, wait_until, workers_of

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
# Both logs are on, as they are in a distribution's own file. The default of 60 s for an answer is shortened.
AROUND_IT = """
daemon off; master_process off; pid nginx.pid; error_log error.log info;
events {}
http {
    access_log access.log;
    proxy_read_timeout 1s;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; scgi_temp_path other; uwsgi_temp_path other;
    include site.conf;
}
"""


@contextmanager
def nginx(folder, port, server):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    site = EXAMPLE.read_text(encoding="utf-8")
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://127.0.0.1:5836": server.url,
        "/etc/ssl/ludo.example.org.pem": "pem",
        "/etc/ssl/private/ludo.example.org.key": "key",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    (folder / "site.conf").write_text(site, encoding="utf-8")
    (folder / "nginx.conf").write_text(AROUND_IT, encoding="utf-8")
    if program is None:
        pytest.skip("nginx is not installed: apt-get install nginx-light")
    tls = make_certificate(folder)

    def is_listening():
        assert process.poll() is None, (folder / "error.log").read_text(encoding="utf-8")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            wait_until(is_listening, "nginx to start")
            yield tls
        finally:
            process.terminate()


def test_a_game_is_played_through_it_and_no_log_holds_its_id_whatever_goes_wrong(tmp_path):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    with (
        ServerProcess(tmp_path, f"--public-url={url}", "--limit=games_per_hour=1") as server,
        nginx(tmp_path, port, server) as tls,
        httpx2.Client(
            base_url=url, verify=tls, trust_env=False, headers={"Origin": url}, timeout=60
        ) as client,
    ):
        game = RemoteGame.create(client)
        with connect(game.socket_url().replace("ws:", "wss:"), ssl=tls, proxy=None, origin=url) as events:
            seq = game.play()["seq"]
            Feed(events).next(lambda message: message.get("seq") == seq)

        disguised = {
            "json": {"seats": {"red": "human", "yellow": "human"}},
            "headers": {"X-Forwarded-For": "::2"},
        }
        assert client.post("/api/games", **disguised).status_code == 429
        assert client.post(f"/api/games/{game.id}/roll", content=bytes(2_200_000)).status_code == 413
        large = {"content": bytes(2_200_000), "headers": {"Idempotency-Key": "k" * 32}}
        assert client.post("/api/internal/club-import", **large).json()["reason"] == "not_an_export"
        server.stop()
        assert client.get(f"/api/games/{game.id}").status_code == 502

    logs = {log.name: log.read_text(encoding="utf-8") for log in tmp_path.glob("*.log")}
    assert {"access.log", "error.log"} < logs.keys()
    assert [name for name, text in logs.items() if game.id in text] == []


def test_it_waits_for_a_review_for_as_long_as_the_server_may_take(tmp_path):
    minutes = re.search(r"proxy_read_timeout (\d+)m;", EXAMPLE.read_text(encoding="utf-8"))
    assert int(minutes[1]) * 60 > LONGEST_SECONDS
    port, record = free_port(), record_from("red:0,0,5,26 yellow:0,0,0,3 turn:red die:3")
    with (
        ServerProcess(tmp_path) as server,
        nginx(tmp_path, port, server) as tls,
        httpx2.Client(
            base_url=f"https://127.0.0.1:{port}", verify=tls, trust_env=False, timeout=200
        ) as client,
        ThreadPoolExecutor(1) as asker,
    ):
        review = asker.submit(client.post, "/api/internal/review", content=record)
        with frozen(wait_until(lambda: workers_of(server), "a worker")):
            time.sleep(2)
        ok(review.result())


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one IPv4 loopback address")
def test_each_visitor_has_their_own_limits_when_the_server_listens_on_ipv6_too(tmp_path):
    port = free_port()
    with (
        ServerProcess(tmp_path, "--host=::", "--limit=games_per_hour=1") as server,
        nginx(tmp_path, port, server) as tls,
    ):

        def create_from(address):
            with httpx2.Client(
                transport=httpx2.HTTPTransport(tls, local_address=address), trust_env=False
            ) as client:
                return client.post(
                    f"https://127.0.0.1:{port}/api/games", json={"seats": TWO_HUMANS}, timeout=60
                )

        answers = [create_from(address) for address in ("127.0.0.2", "127.0.0.3", "127.0.0.2")]
        assert [answer.status_code for answer in answers] == [200, 200, 429]
