"""The public description, and Schemathesis let loose on it."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support.client import RemoteGame, ok
from tests.support.clubs import RemoteClub

EXAMPLES = 40
OPERATIONS = [
    "GET /api/health",
    "POST /api/games",
    "GET /api/games/{id}",
    "POST /api/games/{id}/join",
    "POST /api/games/{id}/start",
    "POST /api/games/{id}/roll",
    "POST /api/games/{id}/move",
    "GET /api/games/{id}/record",
    "GET /api/games/{id}/seat",
    "GET /api/games/{id}/current",
    "POST /api/games/{id}/resign",
    "POST /api/clubs",
    "POST /api/clubs/{id}/members",
    "GET /api/clubs/{id}",
    "GET /api/clubs/{id}/standings.csv",
]


@pytest.fixture(scope="module")
def description(client):
    return ok(client.get("/openapi.json"))


def test_the_description_has_the_public_routes_and_no_other(description):
    described = [f"{method.upper()} {path}" for path, item in description["paths"].items() for method in item]
    assert sorted(described) == sorted(OPERATIONS)
    assert description["paths"]["/api/games/{id}/roll"]["post"]["security"] == [{"SeatToken": []}]


@pytest.mark.parametrize("label", OPERATIONS)
def test_schemathesis_finds_no_server_error_and_no_undescribed_answer(server, client, description, label):
    method, path = label.split()
    operation = schemathesis.openapi.from_dict(description)[path][method]
    modes = schemathesis.GenerationMode
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])
    lobby = RemoteGame.create(client, {"red": "human", "green": "open", "blue": "open"})
    games = [lobby, RemoteGame.create(client, own_dice=True), RemoteGame.create(client, start=False), None]
    club = RemoteClub.create(client, "Asha")

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(games))
    def check(case, game):
        # Made-up ids, tokens and seqs would never get past the first checks.
        if game and "{id}" in path:
            case.path_parameters = {"id": club.id if "clubs" in path else game.id}
            if isinstance(case.body, dict) and isinstance(case.body.get("seq"), int):
                case.body["seq"] = game.state()["seq"]
        response = case.call(base_url=server.url, headers=game.headers() if game else None)
        checks = [not_a_server_error, response_schema_conformance]
        case.validate_response(response, checks=checks)

    check()
