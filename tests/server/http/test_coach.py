"""The strong bots and the coach, which think in worker processes."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
from pydantic_core import to_json

import ludo
from ludo import coach
from ludo.coach.reviews import luck_verdict
from ludo.core.records.reading import read_record
from ludo.tables.game_views import replay_view
from tests.support.client import RemoteGame, client_for, ok, record_from, refusal
from tests.support.figures import nearly
from tests.support.records import endless_record
from tests.support.server import ServerProcess, is_alive, wait_until, workers_of

A_CAPTURE = "red:0,0,5,26 yellow:0,0,0,3 turn:red die:3"


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """Compile once, here, so that the servers' workers find it in the cache."""
    coach.hint(ludo.Game.from_position(A_CAPTURE))


def test_hints_and_chances_are_the_librarys_with_moves_that_the_page_can_draw(client):
    game, same = RemoteGame.create(client, record=record_from(A_CAPTURE)), ludo.Game.from_position(A_CAPTURE)
    hint = ok(game.internal("hint"))
    drawn = {move["text"]: move for move in game.view()["board"]["moves"]}
    expected = nearly(coach.hint(same).as_json()["moves"])
    assert hint["moves"] == [
        option | {"move": drawn[option["move"]], "leaves": str(same.after(option["move"]))}
        for option in expected
    ]
    assert ok(client.post("/api/internal/hint", json={"position": A_CAPTURE})) | {"seq": 2} == nearly(hint)
    assert ok(game.get("chances")) == {
        "seq": 2,
        "approximate": False,
        "chances": nearly(coach.win_chances(same)),
    }


def test_chances_can_be_had_for_the_position_that_a_page_has_reached(client):
    game = RemoteGame.create(client, rules="stars")
    expected = coach.win_chances(ludo.Game.from_position(A_CAPTURE, "stars"))
    assert ok(game.get(f"chances?position={A_CAPTURE}"))["chances"] == nearly(expected)
    assert refusal(game.get("chances?position=red:99")) == (422, "bad_request")


def test_there_is_no_hint_before_the_roll_or_for_an_impossible_position(client):
    assert "rolled first" in RemoteGame.create(client).internal("hint").json()["error"]
    assert refusal(RemoteGame.create(client, start=False).internal("hint")) == (409, "conflict")
    assert refusal(client.post("/api/internal/hint", json={"position": "red:99"})) == (422, "bad_request")


def test_a_room_has_no_coach_until_its_host_turns_it_on_for_all(client):
    game = RemoteGame.started_room(client, record=record_from(A_CAPTURE))
    assert refusal(game.internal("hint")) == refusal(game.get("chances")) == (403, "forbidden")
    ok(game.internal("settings", coach=True))
    ok(game.get("chances", game.tokens["yellow"]))


def test_a_review_is_the_librarys_and_a_bad_record_is_told_its_line(client):
    game = RemoteGame.create(client, rules="quick")
    game.play(30)
    expected = coach.review(ludo.Game.from_record(game.record())).as_json()
    for player in expected["players"].values():
        player["verdict"] = luck_verdict(player["luck"])
    while "done" in (answer := ok(client.post("/api/internal/review", content=game.record()))):
        pass
    assert answer == expected
    refused = client.post("/api/internal/review", content="ludo: 1\nplayers: red blue\nred 9")
    assert "line 3" in refused.json()["error"]


def test_a_huge_record_is_replayed_whole_though_its_answer_comes_in_pieces(client):
    record = endless_record(3000)
    answer = client.post("/api/internal/records", content=record)
    assert answer.content == to_json(replay_view(read_record(record)))


def test_a_huge_review_holds_up_no_hint_or_usual_review_and_stops_when_its_client_leaves(tmp_path):
    huge = endless_record(5000)
    with ServerProcess(tmp_path) as server, client_for(server) as client:

        def ask_for_the_rest():
            ok(client.post("/api/internal/hint", json={"position": A_CAPTURE}))
            ok(client.post("/api/internal/review", content=record_from(A_CAPTURE)))

        ask_for_the_rest()
        warm = set(workers_of(server))
        with closing(HTTPConnection("127.0.0.1", server.port)) as leaver:
            leaver.request("POST", "/api/internal/review", huge)
            (reviewer,) = wait_until(lambda: set(workers_of(server)) - warm, "a worker for the huge review")
            reviewer.suspend()  # so that it lasts as long as this test needs
            try:
                ask_for_the_rest()
            finally:
                reviewer.resume()
        wait_until(lambda: not is_alive(reviewer), "the abandoned review to stop")
        ask_for_the_rest()
        assert set(workers_of(server)) >= warm
    assert "Traceback" not in server.output


def test_a_thinking_bot_stalls_no_other_game_and_its_worker_is_replaced_and_ends_with_the_server(tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        record = record_from(A_CAPTURE)
        strong = RemoteGame.create(
            client, {"red": "bot:expert", "yellow": "bot:hard"}, record=record, start=False
        )
        first = RemoteGame.create(client, {"red": "bot:hard", "yellow": "human"}, record=record)
        wait_until(lambda: first.state()["turn"] == "yellow", "a worker to start and move")
        frozen = workers_of(server)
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
        assert "A worker for bots died" in server.output
        workers = workers_of(server)
        assert workers
        server.kill()
        wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")
