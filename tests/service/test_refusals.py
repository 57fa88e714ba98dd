"""The reasons that are listed are the reasons that are raised."""

import pickle
import re
from pathlib import Path

import ludo
from ludo.clubs import refusals as clubs
from ludo.service import refusals as service
from ludo.tables import refusals as tables
from tests.support.client import HOST_AND_GUEST, RemoteGame

SOURCE = "".join(path.read_text(encoding="utf-8") for path in Path(ludo.__file__).parent.rglob("*.py"))


def test_each_listed_reason_is_raised_and_each_raised_one_is_listed():
    assert set(re.findall(r'\bRefusalError\(\s*"(\w+)"', SOURCE)) == set(tables.REASONS)
    allowances = set(re.findall(r'(?:Allowance\(.*, |reason: str = )"(\w+)"', SOURCE))
    assert set(re.findall(r'\bServiceRefusalError\(\s*"(\w+)"', SOURCE)) | allowances == set(service.REASONS)
    assert set(re.findall(r'\bClubRefusalError\(\s*"(\w+)"', SOURCE)) == set(clubs.REASONS)
    listed = [*tables.REASONS, *service.REASONS, *clubs.REASONS]
    assert len(listed) == len(set(listed))


def test_a_refusal_comes_back_whole_from_a_worker_process():
    for sent in (
        clubs.ClubRefusalError("export_damaged", part="games[3]"),
        service.ServiceRefusalError("too_many_games", retry_after=3, seconds=3),
    ):
        back = pickle.loads(pickle.dumps(sent))
        assert (type(back), str(back), vars(back)) == (type(sent), str(sent), vars(sent))


def test_a_refusal_has_its_public_sentence_and_the_pages_code_and_values(client):
    assert RemoteGame.create(client, HOST_AND_GUEST).post("join", "", color="red").json() == {
        "error": "The red seat is not free: choose yellow.",
        "code": "conflict",
        "reason": "seat_taken",
        "values": {"color": "red", "choices": ["yellow"]},
    }
