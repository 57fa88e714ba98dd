"""The Prometheus endpoint."""

import socket

import httpx2
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from ludo import LudoError
from ludo.server.http.metrics import Metrics
from ludo.service.limits import Limits
from ludo.service.scheduling import Clock, Workers
from ludo.service.service import Service
from tests.cli.running import assert_refused, ludo
from tests.support.client import RemoteGame, client_for
from tests.support.memory_log import MemoryLog
from tests.support.server import ServerProcess, free_port


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {tuple(each.laddr) for each in connections if each.status == psutil.CONN_LISTEN}


def test_it_is_off_unless_asked_for(server, client):
    assert listening(server) == {("127.0.0.1", server.port)}
    assert client.get("/metrics").status_code == 404


def test_it_counts_play_on_a_port_of_its_own_and_names_no_game(tmp_path):
    port = free_port()
    with ServerProcess(tmp_path, f"--metrics={port}") as server, client_for(server) as client:
        assert listening(server) == {("127.0.0.1", server.port), ("127.0.0.1", port)}
        assert client.get("/metrics").status_code == 404
        game = RemoteGame.create(client)
        game.play()
        game.post("roll", "a-wrong-token", seq=1)
        client.get(f"/api/games/{game.id}/nothing")
        with game.follow() as feed:
            feed.event()
            text = httpx2.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        seq = game.state()["seq"]

    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]

    def total(name, **labels):
        return sum(
            each.value for each in samples if each.name == name and labels.items() <= each.labels.items()
        )

    assert total("ludo_requests_total", route="create", status="200") == 1
    assert total("ludo_requests_total", route="roll", status="200") == 1
    assert total("ludo_requests_total", route="roll", status="401") == 1
    assert total("ludo_requests_total", route="other", status="404") == 2
    assert total("ludo_request_seconds_count", route="roll") == 2
    assert total("ludo_events_total") == seq
    assert (total("ludo_games"), total("ludo_sockets")) == (1, 1)
    assert game.id not in text


@pytest.mark.parametrize("address", ["", "0", "70000", "127.0.0.1", ":9836"])
def test_an_address_that_is_none_is_refused(address):
    with pytest.raises(LudoError, match="is not an address for metrics"):
        Metrics(Service(MemoryLog(), Clock(), Workers(), Limits())).serve(address)


def test_a_port_that_is_taken_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        assert_refused(ludo("serve", "--port", 0, "--metrics", address), "cannot serve metrics")
