"""A rematch is for those who came."""

import pytest

from ludo.tables.commands import ChangeSeat, CheckTimer, End, GetReady, Join, Start
from ludo.tables.refusals import RefusalError
from tests.tables.parlour import Parlour
from tests.tables.rooms import EVERYONE, finished_room, rematch_lobby, started_room


@pytest.mark.parametrize("quickest", ["ben", "asha"])
def test_it_starts_when_the_last_player_is_ready_and_with_everyones_randomness(quickest):
    parlour, game = rematch_lobby(*EVERYONE)
    for number, name in enumerate(sorted(EVERYONE, key=lambda name: name != quickest)):
        assert parlour.tables[game].status == "waiting"
        table = parlour.submit(game, GetReady(name, f"{number:032}"))
    assert (table.status, len(table.contributions)) == ("playing", 3)


def test_a_guests_start_only_says_that_they_are_ready_and_the_creators_is_final():
    parlour, game = rematch_lobby(*EVERYONE)
    assert parlour.submit(game, Start("asha")).unready == ["red", "yellow"]
    assert parlour.submit(game, Start("ben")).status == "playing"


def test_saying_ready_twice_stores_one_event():
    parlour, game = rematch_lobby(*EVERYONE)
    assert parlour.submit(game, GetReady("asha")).seq == parlour.submit(game, GetReady("asha")).seq == 2


@pytest.mark.parametrize(("action", "players"), [("bot", 3), ("remove", 2)])
def test_a_guest_settles_the_seat_of_a_host_who_has_not_come(action, players):
    parlour, game = rematch_lobby("asha", "ravi")
    for name in ("asha", "ravi"):
        assert parlour.submit(game, GetReady(name)).status == "waiting"
    table = parlour.submit(game, ChangeSeat("asha", "red", action))
    assert (table.status, len(table.seats)) == ("playing", players)


def test_a_seat_that_is_opened_waits_for_a_newcomer_and_its_old_holder_is_told():
    parlour, game = rematch_lobby("asha", "ben")
    for command in (GetReady("asha"), GetReady("ben"), ChangeSeat("asha", "yellow", "open")):
        assert parlour.submit(game, command).status == "waiting"
    table = parlour.submit(game, Join("zoe"))
    assert (table.status, parlour.rights(game, "ravi").colors, parlour.loss(game, "ravi")) == (
        "playing",
        (),
        "reopened",
    )


def test_a_guest_cannot_settle_the_seat_of_someone_who_has_come_or_is_ready():
    parlour, game = rematch_lobby(*EVERYONE)
    assert parlour.refusal(game, ChangeSeat("asha", "yellow", "bot")) == "only_host"
    parlour.submit(game, GetReady("ravi"))
    parlour.leave(game, "ravi")
    assert parlour.refusal(game, ChangeSeat("asha", "yellow", "remove")) == "only_host"


@pytest.mark.parametrize(
    ("command", "seconds", "unready"), [(GetReady, 1, False), (GetReady, 3, True), (Start, 600, False)]
)
def test_ready_ends_when_a_players_page_goes_but_outlasts_a_reload(command, seconds, unready):
    parlour, game = rematch_lobby(*EVERYONE)
    parlour.submit(game, command("ravi"))
    parlour.leave(game, "ravi")
    parlour.now += seconds
    assert ("yellow" in parlour.submit(game, CheckTimer()).unready) == unready


def test_someone_who_has_come_but_never_gets_ready_can_be_given_a_bot_after_three_minutes():
    parlour, game = rematch_lobby(*EVERYONE)
    parlour.now += 180
    assert parlour.refusal(game, ChangeSeat("asha", "red", "remove")) == "only_host"
    assert parlour.refusal(game, ChangeSeat("asha", "red", "bot")) is None


def test_a_latecomer_who_gets_ready_has_the_seat_back_from_its_bot():
    parlour, game = rematch_lobby("asha")
    parlour.submit(game, ChangeSeat("asha", "red", "bot"))
    assert parlour.submit(game, GetReady("ben")).seats["red"].bot is None


def test_a_rematch_at_one_screen_starts_at_once():
    parlour = Parlour()
    game = parlour.create("ben", {"red": "human", "yellow": "human"})
    parlour.submit(game, End("ben"))
    assert parlour.submit(parlour.rematch(game, "ben"), Start("ben")).status == "playing"


def test_an_older_game_leads_to_the_one_that_can_be_played():
    parlour, first = finished_room()
    second = parlour.rematch(first, "ben")
    assert parlour.rematch(first, "asha") == second
    parlour.now += 1
    parlour.submit(second, ChangeSeat("ben", "yellow", "bot"))
    parlour.submit(second, End("ben"))
    third = parlour.rematch(first, "asha")
    assert (parlour.tables[third].status, parlour.tables[second].rematch) == ("waiting", third)
    assert parlour.rematch(second, "ben") == parlour.rematch(first, "ravi") == third


@pytest.mark.parametrize("is_finished", [False, True], ids=["abandoned", "finished"])
def test_a_player_who_was_left_out_is_led_to_the_groups_game_and_makes_no_other(is_finished):
    parlour, first = finished_room()
    second = parlour.rematch(first, "ben")
    for command in (ChangeSeat("ben", "yellow", "remove"), GetReady("ben"), GetReady("asha")):
        parlour.submit(second, command)
    assert parlour.rematch(first, "ravi") == second
    if is_finished:
        parlour.submit(second, End("ben"))
    else:
        parlour.now += 180
    assert (parlour.rematch(first, "ravi"), len(parlour.tables)) == (second, 2)


def test_a_deleted_rematch_is_followed_by_one_under_another_id():
    parlour, first = finished_room()
    deleted = parlour.rematch(first, "asha")
    parlour.delete(deleted)
    assert parlour.rematch(first, "asha") not in (first, deleted)


def test_only_a_player_of_a_finished_game_can_ask():
    for (parlour, game), by, cause in [
        (started_room(), "asha", "not over"),
        (finished_room(), "zoe", "player"),
    ]:
        with pytest.raises(RefusalError, match=cause):
            parlour.rematch(game, by)
