"""Links do what people expect."""

import pytest

from ludo.tables.commands import ChangeSeat, ClaimLink, End, Join, MakeLink
from ludo.tables.table import Grant, Seat
from tests.tables.rooms import finished_room, holders, lobby, started_room


def test_a_new_link_shuts_out_the_lost_phone_and_every_earlier_link_in_the_rematch_too():
    parlour, game = started_room()
    parlour.submit(game, MakeLink("ben", "first link", "green"))
    table = parlour.submit(game, MakeLink("ben", "second link", "green"))
    assert holders(table, "green") == {"second link"}
    assert table.losses == {"asha": "replaced", "first link": "replaced"}
    assert parlour.refusal(game, ClaimLink("first link", "first link")) == "link_is_void"
    parlour.submit(game, End("ben"))
    assert holders(parlour.tables[parlour.rematch(game, "ben")], "green") == {"second link"}


@pytest.mark.parametrize("made_in", [0, 1])
def test_a_link_reaches_the_games_before_and_after_its_own(made_in):
    parlour, first = finished_room()
    games = [first, parlour.rematch(first, "ben")]
    parlour.submit(games[made_in], MakeLink("ben", "new phone", "green"))
    assert [holders(parlour.tables[game], "green") for game in games] == [{"new phone"}] * 2


def test_a_link_reaches_across_a_deleted_game():
    parlour, first = finished_room()
    second = parlour.rematch(first, "ben")
    parlour.submit(second, End("ben"))
    third = parlour.rematch(second, "ben")
    parlour.delete(second)
    parlour.submit(third, MakeLink("ben", "new phone", "green"))
    assert holders(parlour.tables[first], "green") == {"new phone"}
    assert parlour.rematch(first, "new phone") == third


def test_a_link_spares_someone_else_who_has_that_colour_in_another_game():
    parlour, first = finished_room()
    second = parlour.rematch(first, "ben")
    parlour.submit(second, ChangeSeat("ben", "green", "open"))
    parlour.submit(second, Join("zoe"))
    parlour.submit(first, MakeLink("ben", "new phone", "green"))
    assert holders(parlour.tables[second], "green") == {"zoe"}


@pytest.mark.parametrize("color", [None, "red"])
def test_the_host_plays_on_until_their_own_link_is_opened_and_then_it_has_their_rights(color):
    parlour, game = started_room()
    assert parlour.submit(game, MakeLink("ben", "tablet", color)).grant_of("ben") == Grant(("red",), True)
    table = parlour.submit(game, ClaimLink("tablet", "tablet"))
    assert (table.grant_of("tablet"), table.grant_of("ben")) == (Grant(("red",), True), Grant())
    assert table.losses == {"ben": "moved"}
    assert parlour.submit(game, ClaimLink("tablet", "tablet")).seq == table.seq


def test_a_move_that_was_begun_before_the_rematch_is_finished_in_both_games():
    parlour, first = finished_room()
    parlour.submit(first, MakeLink("asha", "tablet"))
    second = parlour.rematch(first, "ben")
    parlour.submit(first, ClaimLink("tablet", "tablet"))
    assert holders(parlour.tables[second], "green") == {"tablet"}


def test_one_of_two_players_at_the_hosts_screen_takes_a_seat_away_but_no_rights():
    parlour, game = lobby(["asha"])
    parlour.submit(game, Join("ben", "Ravi"))
    parlour.submit(game, MakeLink("ben", "phone", "yellow"))
    table = parlour.submit(game, ClaimLink("phone", "phone"))
    assert (table.grant_of("ben"), table.grant_of("phone")) == (Grant(("red",), True), Grant(("yellow",)))


def test_a_player_who_has_the_controls_cannot_link_themselves_the_hosts_rights():
    parlour, game = started_room()
    parlour.leave(game, "ben")
    parlour.now += 60
    table = parlour.submit(game, MakeLink("asha", "link", "red"))
    assert (table.grant_of("link"), table.grant_of("ben")) == (Grant(("red",)), Grant((), True))


def test_two_players_who_share_a_phone_are_both_restored():
    parlour, game = started_room()
    parlour.submit(game, MakeLink("ben", "green link", "green"))
    parlour.submit(game, MakeLink("ben", "yellow link", "yellow"))
    table = parlour.submit(game, ClaimLink("green link", "yellow link", token_hash="phone"))
    assert table.colors_of("phone") == ("green", "yellow")


def test_a_link_never_gives_more_than_it_was_made_for():
    parlour, first = finished_room()
    second = parlour.rematch(first, "ben")
    parlour.submit(second, MakeLink("ben", "green link", "green"))
    parlour.submit(second, MakeLink("ben", "host link"))
    parlour.submit(second, ClaimLink("green link", "host link", token_hash="phone"))
    for table in parlour.tables.values():
        assert table.grant_of("green link") == Grant(("green",))
        assert table.grant_of("phone") == Grant(("red", "green"), True)


def test_a_host_who_has_gone_on_to_the_rematch_leaves_nobody_the_controls_of_the_old_game():
    parlour, first = finished_room()
    parlour.leave(first, "ben")
    parlour.arrive(parlour.rematch(first, "ben"), "ben")
    parlour.now += 600
    assert parlour.refusal(first, MakeLink("asha", "link", "red")) == "only_host"


def test_a_bot_plays_its_seat_until_the_invited_friend_comes():
    parlour, game = lobby(["asha"])
    parlour.submit(game, ChangeSeat("ben", "yellow", "bot", "easy"))
    table = parlour.submit(game, MakeLink("ben", "invitation", "yellow"))
    assert (table.seats["yellow"].bot, table.grant_of("invitation")) == ("easy", Grant())
    assert parlour.refusal(game, ChangeSeat("invitation", "yellow", "human")) == "only_host"
    parlour.submit(game, ChangeSeat("ben", "yellow", "bot", "medium"))
    for _ in range(2):  # as after a lost answer
        table = parlour.submit(game, ClaimLink("invitation", "invitation", "Zoe"))
    assert parlour.refusal(game, ClaimLink("invitation", "invitation", "Yann")) == "invitation_taken"
    assert (table.seats["yellow"], holders(table, "yellow")) == (Seat("human", "Zoe"), {"invitation"})


def test_an_invitation_lapses_with_its_game():
    parlour, game = lobby(["asha"])
    for command in (ChangeSeat("ben", "yellow", "bot"), MakeLink("ben", "invitation", "yellow"), End("ben")):
        parlour.submit(game, command)
    assert parlour.refusal(game, ClaimLink("invitation", "invitation")) == "link_is_void"


@pytest.mark.parametrize(("shuts_out", "hosts"), [(False, {"ben", "link"}), (True, {"link"})])
def test_whoever_has_the_database_adds_a_link_or_replaces_the_others(shuts_out, hosts):
    parlour, game = started_room()
    parlour.issue_link(game, "link", None, shuts_out=shuts_out)
    table = parlour.tables[game]
    assert (
        holders(table, "red") == {token for token in table.grants if table.grant_of(token).is_host} == hosts
    )
