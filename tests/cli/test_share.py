"""`ludo --share`, against a stand-in for cloudflared."""

import os
import signal
import subprocess
import sys

import httpx2
import psutil
import pytest

from ludo.server.shown_records import put_on_show
from tests.cli.running import assert_refused, ludo, ludo_process
from tests.support.client import HOST_AND_GUEST, TWO_HUMANS, RemoteGame, client_for, ok, record_from
from tests.support.clubs import RemoteClub
from tests.support.server import is_alive, wait_until
from tests.support.sharing import SharedLudo

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="the stand-in needs Linux's loopback addresses"
)

AS_IF_LOCAL = {"X-Forwarded-For": "127.0.0.1", "CF-Connecting-IP": "127.0.0.1", "X-Real-IP": "127.0.0.1"}
ONLY_HOST = (403, "only_host_machine")


def reason(response):
    return response.status_code, response.json()["reason"]


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def ports_of(shared):
    sockets = psutil.Process(shared.process.pid).net_connections()
    return {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with SharedLudo(tmp_path_factory.mktemp("shared"), rematches_per_game=1) as running:
        running.link()
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def host(shared):
    with client_for(shared) as client:
        yield client


@pytest.fixture
def visitor(shared):
    with shared.visitor() as client:
        yield client


def test_it_shows_the_link_and_says_what_sharing_means(shared, host, visitor):
    wait_until(lambda: f"browser: {shared.url}" in shared.output and "can read it" in shared.output)
    assert shared.link() == f"https://stand-in-{shared.runs[0]}.trycloudflare.com"
    for words in (
        "\u2588",
        "changes at each start",
        "Cloudflare, which runs the tunnel, carries the traffic",
    ):
        assert words in shared.output
    network = {"url": shared.link(), "can_open": False, "home_only": False, "has_tunnel": True}
    assert ok(host.get("/api/internal/network")) == ok(visitor.get("/api/internal/network")) == network
    assert [address for address, _ in ports_of(shared)] == ["127.0.0.1"] * 2


def test_a_visitor_creates_nothing_even_with_the_hosts_tokens(host, visitor):
    game, club = RemoteGame.create(host), ok(host.post("/api/clubs", json={"name": "Ours"}))
    evening = {"members": [], "rounds": 1}
    attempts = [
        ("games", {"seats": TWO_HUMANS}, game.token),
        ("games", {"seats": TWO_HUMANS, "club": club["id"]}, club["token"]),
        ("clubs", {"name": "Theirs"}, club["token"]),
        ("internal/club-import", {"format": 2}, club["token"]),
        (f"internal/clubs/keep/{game.id}", {"name": "Theirs"}, game.token),
        (f"internal/clubs/{club['id']}/evenings", evening, club["token"]),
        (f"internal/clubs/{club['id']}/evening/next", {"after": 1}, club["token"]),
    ]
    for path, body, token in attempts:
        assert (
            reason(visitor.post(f"/api/{path}", json=body, headers=AS_IF_LOCAL | bearing(token))) == ONLY_HOST
        )
    assert ok(visitor.get("/api/internal/catalog"))["is_visitor"]
    assert "is_visitor" not in ok(host.get("/api/internal/catalog"))


def test_an_organisers_phone_enters_results_and_finishes_a_tournament_that_the_host_drew(host, visitor):
    club = RemoteClub.create(host, "Asha", "Ben", "Cleo", "Dev")
    drawn = ok(club.post("evenings", members=[*club.ids.values()], rounds=2, on_boards=True))["evening"]
    phone, (table,) = RemoteClub(visitor, club.id, club.tokens["organiser"]), drawn["rounds"][0]["tables"]
    places = {seat["color"]: place for place, seat in enumerate(table["seats"], start=1)}
    ok(phone.post(f"evenings/1/results/{table['game']}", places=places, revision=0))
    assert reason(phone.post("evening/next", after=1)) == ONLY_HOST
    ok(club.post("evening/next", after=1))
    for _ in range(2):
        assert ok(phone.post("evening/next", after=2, call=True))["evening"]["is_over"]


def test_a_visitor_reaches_nothing_that_is_for_this_machine(host, visitor):
    record = f"/api/internal/records/{put_on_show(record_from('red:1 yellow:1 turn:red', 'pawns=1'))}"
    ok(host.get(record))
    for path in (record, "/metrics"):
        assert reason(visitor.get(path, headers=AS_IF_LOCAL)) == (404, "no_such_address")
    assert reason(visitor.post("/api/internal/network/open", headers=AS_IF_LOCAL)) == (
        403,
        "cannot_open_network",
    )


def test_the_tunnels_listener_trusts_nobody_whatever_headers_are_left_out(shared):
    ((_, port),) = ports_of(shared) - {("127.0.0.1", shared.port)}
    name = {"Host": shared.link().removeprefix("https://")}
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as direct:
        for headers in (name, name | AS_IF_LOCAL, name | {"CF-Connecting-IP": "nonsense"}):
            assert reason(direct.post("/api/games", json={"seats": TWO_HUMANS}, headers=headers)) == ONLY_HOST
        assert reason(direct.get("/api/health")) == (403, "wrong_host")


def test_neither_listener_takes_the_others_host_or_origin(shared, host, visitor):
    assert reason(host.get("/", headers={"Host": visitor.headers["Host"]})) == (403, "wrong_host")
    assert reason(host.get("/", headers={"Origin": shared.link()})) == (403, "wrong_origin")
    assert reason(visitor.get("/", headers={"Host": f"127.0.0.1:{shared.port}"})) == (403, "wrong_host")
    for origin in (shared.url, "https://another.trycloudflare.com"):
        assert reason(visitor.get("/", headers={"Origin": origin})) == (403, "wrong_origin")


def test_a_visitors_backup_cookie_is_for_https_and_that_name_alone(visitor):
    cookie = visitor.post("/api/internal/backup/merge", json={"entries": {"game.a": "b"}}).headers[
        "set-cookie"
    ]
    assert cookie.endswith("HttpOnly; SameSite=Strict; Secure")
    assert "Domain" not in cookie


def test_a_visitor_may_ask_for_rematches_but_not_without_end(host, visitor):
    game = RemoteGame.create(host, HOST_AND_GUEST)
    token = game.via(visitor).join("Asha")
    ok(game.post("start"))
    ok(game.internal("end"))
    second = RemoteGame(host, ok(game.via(visitor).internal("rematch", token))["id"], game.token)
    ok(second.internal("end"))
    assert reason(second.via(visitor).internal("rematch", token)) == ONLY_HOST
    assert ok(second.internal("rematch"))["id"] != second.id


def test_each_visitor_has_their_own_limits_and_cannot_spend_anothers(tmp_path):
    def status(client, **headers):
        return client.post("/api/internal/records", content=record, headers=headers).status_code

    record = record_from("red:1 yellow:1 turn:red", "pawns=1")
    with (
        SharedLudo(tmp_path, requests_per_minute=1) as shared,
        shared.visitor(address="127.0.0.2") as first,
        shared.visitor(address="127.0.0.3") as second,
        client_for(shared) as host,
    ):
        assert status(first, **AS_IF_LOCAL) == 200
        assert status(first, **{"X-Forwarded-For": "192.0.2.3", "CF-Connecting-IP": "192.0.2.3"}) == 429
        assert (status(second), status(host)) == (200, 200)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGUSR1], ids=["it dies", "it is forgotten"])
def test_a_lost_tunnel_is_replaced_and_the_game_goes_on(tmp_path, how):
    with SharedLudo(tmp_path) as shared, client_for(shared) as host:
        old, game = shared.link(), RemoteGame.create(host, HOST_AND_GUEST)
        first = shared.cloudflared
        shared.set_mode("offline")
        first.send_signal(how)
        wait_until(lambda: len(shared.runs) > 2, "two failed tries")
        assert not is_alive(first)
        assert shared.output.count("The tunnel has closed") == 1
        assert ok(host.get("/api/internal/network"))["url"] is None

        shared.set_mode("")
        new = shared.link(2)
        assert ok(host.get("/api/internal/network"))["url"] == new != old
        with shared.visitor(new) as visitor, shared.visitor(old) as late:
            game.via(visitor).join("Asha")
            assert reason(late.get("/")) == (403, "wrong_host")
    assert shared.output.count("browser:") == 1
    assert "This address is new" in shared.output


@pytest.mark.parametrize(
    ("mode", "stop"),
    [
        ("", lambda process: os.killpg(process.pid, signal.SIGINT)),
        ("", subprocess.Popen.terminate),
        ("stubborn", subprocess.Popen.terminate),
        ("silent", lambda process: os.killpg(process.pid, signal.SIGINT)),
    ],
    ids=["Ctrl-C", "SIGTERM", "a cloudflared that ignores it", "Ctrl-C before there is an address"],
)
def test_stopping_ends_the_tunnel_quietly(tmp_path, mode, stop):
    with SharedLudo(tmp_path, mode) as shared:
        cloudflared = shared.cloudflared
        if mode != "silent":
            shared.link()
        stop(shared.process)
        assert shared.process.wait(60) == 0
    assert not is_alive(cloudflared)
    assert len(shared.runs) == 1
    assert [words for words in ("Traceback", "ludo:", "has closed") if words in shared.output] == []


def run_to_end(shared):
    command = [sys.executable, *shared.command()]
    return subprocess.run(command, env=shared.environment, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.parametrize(
    ("mode", "seconds", "words"),
    [
        ("offline", 60, "It said: failed to request quick Tunnel"),
        ("silent", 1, "opened no tunnel in 1 seconds"),
        ("blocked", 3, "opened no tunnel in 3 seconds"),
    ],
)
def test_a_tunnel_that_never_opens_is_one_clear_line(tmp_path, mode, seconds, words):
    shared = SharedLudo(tmp_path, mode, start_seconds=seconds)
    result = run_to_end(shared)
    assert_refused(result, words)
    assert "can open" not in result.stdout
    assert "browser:" not in result.stdout
    assert not any(map(psutil.pid_exists, shared.runs))


def test_it_does_not_share_beside_a_board_that_is_running(shared):
    assert_refused(run_to_end(shared), "stop it first, to share it")


def test_without_cloudflared_it_says_how_to_install_it(tmp_path):
    result = ludo_process("--share", PATH=str(tmp_path), LUDO_DATA_DIR=str(tmp_path))
    assert_refused(result, "install it from https://github.com/cloudflare/cloudflared/releases")
    assert list(tmp_path.iterdir()) == []


def test_it_takes_no_command():
    assert_refused(ludo("--share", "rules"), "--share takes no command")
