"""The strong bots and the coach, which think in worker processes."""

import psutil
import pytest

import ludo
from ludo import coach
from ludo.coach.reviews import luck_verdict
from tests.support.client import RemoteGame, client_for, ok, record_from, refusal
from tests.support.server import ServerProcess, wait_until

A_CAPTURE = "red:0,0,5,26 yellow:0,0,0,3 turn:red die:3"


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """Compile once, here, so that the servers' workers find it in the cache."""
    coach.hint(ludo.Game.from_position(A_CAPTURE))


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_hints_and_chances_are_the_librarys_with_moves_that_the_page_can_draw(client):
    game, same = RemoteGame.create(client, record=record_from(A_CAPTURE)), ludo.Game.from_position(A_CAPTURE)
    hint = ok(game.get("hint"))
    drawn = {move["text"]: move for move in game.view()["board"]["moves"]}
    expected = coach.hint(same).as_json()["moves"]
    assert hint["moves"] == [option | {"move": drawn[option["move"]]} for option in expected]
    assert ok(client.post("/api/internal/hint", json={"position": A_CAPTURE})) | {"seq": 2} == hint
    assert ok(game.get("chances")) == {"seq": 2, "approximate": False, "chances": coach.win_chances(same)}


def test_chances_can_be_had_for_the_position_that_a_page_has_reached(client):
    game = RemoteGame.create(client, rules="stars")
    expected = coach.win_chances(ludo.Game.from_position(A_CAPTURE, "stars"))
    assert ok(game.get(f"chances?position={A_CAPTURE}"))["chances"] == expected
    assert refusal(game.get("chances?position=red:99")) == (422, "bad_request")


def test_there_is_no_hint_before_the_roll_or_for_an_impossible_position(client):
    assert "rolled first" in RemoteGame.create(client).get("hint").json()["error"]
    assert refusal(RemoteGame.create(client, start=False).get("hint")) == (409, "conflict")
    assert refusal(client.post("/api/internal/hint", json={"position": "red:99"})) == (422, "bad_request")


def test_a_room_has_no_coach_until_its_host_turns_it_on_for_all(client):
    game = RemoteGame.started_room(client, record=record_from(A_CAPTURE))
    assert refusal(game.get("hint")) == refusal(game.get("chances")) == (403, "forbidden")
    ok(game.internal("settings", coach=True))
    ok(game.get("chances", game.tokens["yellow"]))


def test_a_review_is_the_librarys_and_a_bad_record_is_told_its_line(client):
    game = RemoteGame.create(client, rules="quick")
    game.play(30)
    expected = coach.review(ludo.Game.from_record(game.record())).as_json()
    for player in expected["players"].values():
        player["verdict"] = luck_verdict(player["luck"])
    assert ok(client.post("/api/internal/review", content=game.record())) == expected
    refused = client.post("/api/internal/review", content="ludo: 1\nplayers: red blue\nred 9")
    assert "line 3" in refused.json()["error"]


def test_a_thinking_bot_stalls_no_other_game_and_its_worker_is_replaced_and_ends_with_the_server(tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        record = record_from(A_CAPTURE)
        strong = RemoteGame.create(
            client, {"red": "bot:expert", "yellow": "bot:hard"}, record=record, start=False
        )
        frozen = wait_until(lambda: workers_of(server))
        try:
            for worker in frozen:
                worker.suspend()
            ok(strong.post("start"))
            RemoteGame.create(client, {"red": "human", "blue": "bot:medium"}, rules="quick").play_out()
        finally:
            for worker in frozen:
                worker.kill()
        strong.wait_until_over()
        assert "Traceback" not in server.output
        workers = workers_of(server)
        assert workers
        server.kill()
        wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")
