"""What an export holds and leaves out, and what an import refuses."""

import copy
import dataclasses
import gzip
import json
from functools import reduce
from operator import getitem

import pytest
import sqlalchemy as sa

from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.refusals import ClubRefusalError
from ludo.server.club_import import storing
from ludo.server.club_import.preparing import prepare
from ludo.server.storage import schema
from ludo.service.clubs.exporting import PLAIN_FIELDS
from ludo.service.limits import CreateKey
from ludo.service.log import DatabaseError
from tests.cases import FIXTURES
from tests.server.club_import.moving import (
    all_rows,
    comparable,
    empty_host,
    export_of,
    imported,
    upload,
    wait_for_coach,
)
from tests.support.client import SHORT_RULES, ok
from tests.support.clubs import RemoteClub, reason

POLICY = ClubPolicy(500, 50_000)
OLD_EXPORTS = [FIXTURES / f"club-export-1-{commit}.json" for commit in ("6971270", "2ac7b70")]


@pytest.fixture
def old(tmp_path):
    with empty_host(f"sqlite:///{tmp_path}/old.db") as host:
        yield host


@pytest.fixture
def new(tmp_path):
    with empty_host(f"sqlite:///{tmp_path}/new.db") as host:
        yield host


@pytest.fixture
def club(old):
    club = RemoteClub.create(old.client, "Asha", "Ben", "Chen", "Dara")
    club.games = [club.won_by("Asha", "Ben"), club.won_by("Chen", "Asha")]
    wait_for_coach(old)
    return club


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """An export in today's format, with tournaments."""
    with empty_host(f"sqlite:///{tmp_path_factory.mktemp('sample')}/games.db") as host:
        return json.loads(export_of(imported(host.client, OLD_EXPORTS[1].read_bytes())))


def test_each_field_of_a_club_is_either_exported_or_left_behind_on_purpose():
    converted = {"id", "name", "created_at", "counts_marked", "members", "struck", "evening", "evening_times"}
    left_behind = {"token_key", "devices", "invitation", "projector", "is_deleted", "recounts"}
    assert {field.name for field in dataclasses.fields(Club)} == {*PLAIN_FIELDS, *converted, *left_behind}


def test_an_export_holds_no_token_key_link_or_unfinished_games_secret(old, club):
    in_play = club.new_game("Asha", "Ben")
    in_play.play(3)
    ok(club.post("evenings", members=list(club.ids.values()), rounds=1))
    links = [ok(club.post("invitation"))["you"]["invitation"], ok(club.post("projector"))["you"]["projector"]]
    links.append(ok(club.post("recovery"))["token"])
    text, stored = export_of(club).decode(), old.service.log.clubs.load(club.id)[1]
    with old.engine.connect() as db:
        keys = db.execute(sa.select(schema.games.c.id, schema.games.c.secret, schema.games.c.token_key)).all()
    assert {game for game, secret, _ in keys if secret in text} == {game.id for game in club.games}
    secrets = [*filter(None, club.tokens.values()), *links, *(game.token for game in club.games), in_play.id]
    secrets += [stored.token_key, *stored.devices, stored.invitation.digest, *(key for *_, key in keys)]
    assert [each for each in secrets if each in text] == []


def test_the_old_tokens_and_links_open_nothing_and_a_member_is_let_back_in(new, club):
    link = ok(club.post("invitation"))["you"]["invitation"]
    moved = imported(new.client, export_of(club))
    for token in (None, link, club.tokens["Asha"], club.tokens["organiser"]):
        assert reason(moved.request("GET", "", token)) == (403, "club_link_replaced")
    link = moved.view("organiser")["you"]["invitation"]
    phone = ok(moved.post("ask", link, member=club.ids["Asha"]))["token"]
    (request,) = moved.view("organiser")["you"]["requests"]
    ok(moved.post("answer", request=request["id"]))
    assert moved.view(phone)["you"]["member"] == club.ids["Asha"]

    game = moved.sit(club.games[0].id, phone)
    assert (game.holds(), game.record()) == (["red"], club.games[0].record())
    assert ok(game.internal("rematch"))["id"] != game.id
    moved.won_by(club.ids["Asha"], club.ids["Dara"])
    assert ok(moved.request("GET", f"members/{club.ids['Asha']}"))["games"] == 3


def test_the_importer_is_the_organiser_who_exported_it(new, club):
    ok(club.post("organisers", member=club.ids["Ben"]))
    you = imported(new.client, export_of(club, "Ben")).view("organiser")["you"]
    assert (you["member"], you["is_organiser"]) == (club.ids["Ben"], True)


def test_a_tournament_goes_on_and_its_unfinished_tables_begin_again_with_other_dice(new, club):
    ok(club.post("evenings", members=list(club.ids.values()), rounds=2, rules=SHORT_RULES))
    table = club.view()["evening"]["rounds"][0]["tables"][0]["game"]
    moved = imported(new.client, export_of(club))
    before, game = (each.sit(table, "organiser", members=list(club.ids.values())) for each in (club, moved))
    assert game.state()["dice_hash"] != before.state()["dice_hash"]
    ok(game.internal("ready"))
    game.play_out()
    evening = ok(moved.post("evening/next", after=1))["evening"]
    assert (len(evening["rounds"]), sum(row["points"] for row in evening["standings"])) == (2, 10)


def test_a_game_that_the_coach_had_not_seen_is_reviewed_after_the_move(new, club):
    export = json.loads(export_of(club))
    export["games"][0]["result"]["review"] = None
    moved = imported(new.client, json.dumps(export))
    wait_for_coach(new)
    assert moved.standings() == club.standings()


def as_far_as(before, now):
    """Without the keys that have been added since."""
    if isinstance(before, dict):
        return {key: as_far_as(each, now[key]) for key, each in before.items()}
    return [as_far_as(*pair) for pair in zip(before, now, strict=True)] if isinstance(before, list) else now


def test_a_kept_export_of_format_2_comes_back_whole(new):
    content = (FIXTURES / "club-export-2.json").read_bytes()
    before, now = (
        comparable(json.loads(each)) for each in (content, export_of(imported(new.client, content)))
    )
    assert as_far_as(before, now) == before


@pytest.mark.parametrize("path", OLD_EXPORTS, ids=lambda path: path.stem)
def test_an_export_of_format_1_comes_back_with_all_that_it_showed(new, path):
    before, moved = comparable(json.loads(path.read_bytes())), imported(new.client, path.read_bytes())
    now = comparable(json.loads(export_of(moved)))
    removed = {each["member"]["name"] for each in now["members"] if each["member"]["is_removed"]}
    if (
        path == OLD_EXPORTS[0]
    ):  # That release rated in another way, so only a tournament shows who was removed.
        assert removed == {"Left"}
        for row in (*before["standings"], *now["standings"]):
            del row["rating"]
    else:
        assert removed == {"Gone", "Left"}
    assert as_far_as(before, now) == {**before, "format": 2}
    for game in filter(lambda game: game["record"], before["games"]):
        assert new.client.get(f"/api/games/{game['id']}/record").text == game["record"]
    assert reason(upload(new.client, path.read_bytes())) == (409, "club_is_here")


def test_a_club_or_its_games_that_are_here_already_are_refused_and_nothing_changes(old, club):
    export, rows = export_of(club), all_rows(old)
    assert reason(upload(old.client, export)) == (409, "club_is_here")
    renamed = export.replace(club.id.encode(), b"a" * 24)
    assert reason(upload(old.client, renamed)) == (409, "export_games_are_here")
    assert all_rows(old) == rows


def test_only_whoever_has_the_machine_brings_back_a_deleted_club(old, club):
    export, standings = export_of(club), club.standings()
    ok(club.games[0].delete())
    ok(club.request("DELETE", ""))
    rows = all_rows(old)
    assert reason(upload(old.client, export)) == (409, "club_was_here")
    assert all_rows(old) == rows
    storing.store(old.service.log.games, prepare(export, "a device", "key", POLICY, 0), may_revive=True)
    assert club.standings() == standings
    assert [game.state()["status"] for game in club.games] == ["over", "over"]
    assert reason(club.post("settings", name="Mine")) == (401, "club_token_unknown")


def test_an_imported_draw_gives_no_say_over_another_clubs_game(new, club, sample):
    tampered, table = copy.deepcopy(sample), sample["evenings"][-1]["draw"]["rounds"][0]["tables"][0]
    tampered["evenings"][-1]["draw"]["rounds"][0]["tables"][0]["game"] = club.games[0].id
    tampered["evenings"][-1]["unfinished"] = []
    first, second = imported(new.client, json.dumps(tampered)), imported(new.client, export_of(club))
    places = dict(zip(table["members"], (1, 2), strict=True))
    assert not first.post(f"evenings/2/results/{club.games[0].id}", revision=0, places=places).is_success
    assert json.loads(export_of(second))["games"] == json.loads(export_of(club))["games"]


def test_a_lost_answer_is_given_again_to_the_same_key_alone(new, club):
    export = export_of(club)
    assert ok(upload(new.client, export, "k" * 32)) == ok(upload(new.client, export, "k" * 32))
    assert reason(upload(new.client, export, "j" * 32)) == (409, "club_is_here")
    assert reason(upload(new.client, export, "guessable")) == (422, "bad_field")


def test_a_failure_at_the_last_step_stores_nothing(new, club, monkeypatch):
    def fail(*_):
        raise DatabaseError("the disk is full")

    monkeypatch.setattr(storing.batches, "add_events", fail)
    assert upload(new.client, export_of(club)).status_code == 503
    assert not any(all_rows(new).values())


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"club_import_bytes": 1000}, (413, "too_large")),
        ({"members_per_club": 3}, (413, "export_has_too_many_members")),
        ({"games_per_club": 1}, (413, "export_has_too_many_games")),
        ({"create_key": CreateKey("purple pawns at dawn", "a test")}, (401, "create_key_missing")),
    ],
)
def test_the_servers_limits_and_key_hold(tmp_path, club, options, refusal):
    with empty_host(f"sqlite:///{tmp_path}/new.db", **options) as new:
        assert reason(upload(new.client, export_of(club))) == refusal
        assert not any(all_rows(new).values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_that_an_editor_has_saved_again_is_the_same_club(sample, encoding):
    def club_in(content):
        new = prepare(content, "a device", "key", POLICY, 0)
        return list(new.club.members.items()), new.evenings, new.results, new.records

    text = json.dumps(sample, indent="\t", ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    assert club_in(text.encode(encoding)) == club_in(json.dumps(sample).encode())


def refusal_of(content):
    with pytest.raises(ClubRefusalError) as refused:
        prepare(content, "a device", "key", POLICY, 0)
    return refused.value.reason, refused.value.values.get("part")


def test_a_file_of_another_kind_or_version_or_cut_short_is_named_as_such(sample):
    whole = json.dumps(sample).encode()
    others = [b"", b"[]", b'{"format": 1, "games": []}', b"ludo: 1\n", gzip.compress(whole), b"[" * 100_000]
    assert {refusal_of(each) for each in others} == {("not_an_export", None)}
    assert refusal_of(b'{"format": 3}') == ("export_is_newer", None)
    assert {refusal_of(whole[:end])[0] for end in range(200, len(whole), 997)} == {"export_damaged"}


@pytest.mark.parametrize(
    ("path", "value", "part"),
    [
        (["format"], "2", "format"),
        (["id"], "../x", "id"),
        (["name"], "A\x1b[2J", "name"),
        (["created_at"], float("nan"), "JSON"),
        (["organiser"], "nobody", "organisers"),
        (["members", 0, "member", "merged_into"], "nobody", "members"),
        (["members", 0, "id"], "two words", "members"),
        (["seasons"], [], "seasons"),
        (["games", 0, "result", "outcome", "at"], "noon", "games[0].result.outcome.at"),
        (["games", 0, "result", "outcome", "rules"], "chess", "games[0]"),
        (["games", 0, "result", "outcome", "has_winner"], False, "games[0].record"),
        (["games", 0, "record"], "ludo: 1\nplayers: red green\nred 6 0-9\n", "games[0].record"),
        (["evenings", 0, "draw", "entrants"], [], "evenings[0]"),
    ],
)
def test_damage_is_refused_with_its_place(sample, path, value, part):
    damaged = copy.deepcopy(sample)
    reduce(getitem, path[:-1], damaged)[path[-1]] = value
    assert refusal_of(json.dumps(damaged).encode()) == ("export_damaged", part)


def paths_in(value, path=()):
    """Of a list, only the first item's."""
    items = (
        value.items() if isinstance(value, dict) else enumerate(value[:1]) if isinstance(value, list) else ()
    )
    for key, each in items:
        yield (*path, key)
        yield from paths_in(each, (*path, key))


@pytest.mark.parametrize("number", [1, 2])
def test_no_wrong_value_anywhere_gives_anything_but_a_refusal_or_a_club(sample, number):
    export = copy.deepcopy(sample) if number == 2 else json.loads(OLD_EXPORTS[1].read_bytes())
    export["games"] = export["games"][:1]
    reasons = set()
    for *way, key in paths_in(export):
        holder = reduce(getitem, way, export)
        right = holder[key]
        for holder[key] in (None, -7, "x", [], {}):
            try:
                prepare(json.dumps(export).encode(), "a device", "key", POLICY, 0)
            except ClubRefusalError as refusal:
                reasons.add(refusal.reason)
        holder[key] = right
    assert reasons == {"not_an_export", "export_damaged"}
