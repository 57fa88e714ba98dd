"""Links, and being let back in, do what people expect."""

import pytest

from ludo.tables.commands import AnswerRequest, AskBackIn, ChangeSeat, ClaimLink, End, Join, MakeLink
from ludo.tables.people import Rights
from ludo.tables.people_views import you
from tests.tables.rooms import finished_room, lobby, started_room


def move(parlour, game, maker, device, color=None):
    parlour.submit(game, MakeLink(maker, f"link to {device}", color))
    return parlour.submit(game, ClaimLink(device, f"link to {device}"))


def ask(parlour, game, device, color):
    return parlour.refusal(game, AskBackIn(device, parlour.tables[game].seats[color].person))


def seen_by(parlour, game, device):
    return you(parlour.tables[game], device, parlour.context(game))


def test_a_new_link_shuts_out_the_lost_phone_and_every_earlier_link_in_the_rematch_too():
    parlour, game = started_room()
    parlour.submit(game, MakeLink("ben", "first link", "green"))
    assert (parlour.holders(game, "green"), parlour.loss(game, "asha")) == (set(), "replaced")
    move(parlour, game, "ben", "phone", "green")
    assert parlour.refusal(game, ClaimLink("thief", "first link")) == "link_is_void"
    parlour.submit(game, End("ben"))
    assert parlour.holders(parlour.rematch(game, "ben"), "green") == {"phone"}


def test_a_link_holds_in_earlier_games_and_across_a_deleted_one():
    parlour, first = finished_room()
    second = parlour.rematch(first, "ben")
    parlour.submit(second, End("ben"))
    third = parlour.rematch(second, "ben")
    parlour.delete(second)
    move(parlour, third, "ben", "new phone", "green")
    assert parlour.holders(first, "green") == {"new phone"}
    assert parlour.rematch(first, "new phone") == third


def test_a_link_spares_someone_else_who_had_that_colour_in_another_game():
    parlour, first = finished_room()
    second = parlour.rematch(first, "ben")
    parlour.submit(second, ChangeSeat("ben", "green", "open"))
    parlour.submit(second, Join("zoe"))
    move(parlour, second, "ben", "new phone", "green")
    assert [parlour.holders(game, "green") for game in (first, second)] == [{"asha"}, {"new phone"}]


@pytest.mark.parametrize("color", [None, "red"])
def test_the_host_plays_on_until_their_own_link_is_opened_and_then_it_has_their_rights(color):
    parlour, game = started_room()
    parlour.submit(game, MakeLink("ben", "link", color))
    assert [parlour.rights(game, each) for each in ("ben", "link")] == [Rights(("red",), True), Rights()]
    table = parlour.submit(game, ClaimLink("tablet", "link"))
    assert [parlour.rights(game, each) for each in ("tablet", "ben")] == [Rights(("red",), True), Rights()]
    assert parlour.loss(game, "ben") == "moved"
    assert parlour.submit(game, ClaimLink("tablet", "link")).seq == table.seq
    assert parlour.refusal(game, ClaimLink("another", "link")) == "link_is_used"


def test_one_of_two_players_at_the_hosts_screen_takes_a_seat_away_but_no_rights():
    parlour, game = lobby(["asha"])
    parlour.submit(game, Join("ben", "Ravi"))
    move(parlour, game, "ben", "phone", "yellow")
    assert [parlour.rights(game, each) for each in ("ben", "phone")] == [
        Rights(("red",), True),
        Rights(("yellow",)),
    ]


def test_a_hosts_lost_phone_keeps_nothing_not_even_the_links_that_it_made():
    parlour, game = started_room()
    parlour.submit(game, MakeLink("ben", "made by the thief", "yellow"))
    parlour.leave(game, "ben")
    parlour.now += 60
    move(parlour, game, "asha", "new phone", "red")
    assert [parlour.rights(game, each) for each in ("new phone", "ben")] == [Rights(("red",), True), Rights()]
    assert parlour.refusal(game, End("ben")) == "only_players"
    assert parlour.refusal(game, ClaimLink("thief", "made by the thief")) == "link_is_void"


def test_two_players_who_share_a_phone_are_both_restored():
    parlour, game = started_room()
    for color in ("green", "yellow"):
        move(parlour, game, "ben", "phone", color)
    assert parlour.rights(game, "phone").colors == ("green", "yellow")


def test_a_host_who_has_gone_on_to_the_rematch_leaves_nobody_the_controls_of_the_old_game():
    parlour, first = finished_room()
    parlour.leave(first, "ben")
    parlour.arrive(parlour.rematch(first, "ben"), "ben")
    parlour.now += 600
    assert parlour.refusal(first, MakeLink("asha", "link", "red")) == "only_host"


def test_a_bot_plays_its_seat_until_the_invited_friend_comes_and_the_invitation_seats_nobody_else():
    parlour, game = lobby(["asha"])
    parlour.submit(game, ChangeSeat("ben", "yellow", "bot", "easy"))
    table = parlour.submit(game, MakeLink("ben", "invitation", "yellow"))
    assert (table.seats["yellow"].bot, parlour.rights(game, "invitation")) == ("easy", Rights())
    parlour.submit(game, ChangeSeat("ben", "yellow", "bot", "medium"))
    for _ in range(2):  # as after a lost answer
        table = parlour.submit(game, ClaimLink("zoe", "invitation", "Zoe"))
    assert parlour.refusal(game, ClaimLink("yann", "invitation", "Zoe")) == "link_is_used"
    assert (table.seats["yellow"][:3], parlour.holders(game, "yellow")) == (("human", "Zoe", None), {"zoe"})


def test_an_invitation_lapses_with_its_game():
    parlour, game = lobby(["asha"])
    for command in (ChangeSeat("ben", "yellow", "bot"), MakeLink("ben", "invitation", "yellow"), End("ben")):
        parlour.submit(game, command)
    for each in (game, parlour.rematch(game, "ben")):
        assert parlour.refusal(each, ClaimLink("zoe", "invitation")) == "link_is_void"


@pytest.mark.parametrize(("shuts_out", "hosts"), [(False, {"ben", "link"}), (True, {"link"})])
def test_whoever_has_the_database_adds_a_link_or_replaces_the_others(shuts_out, hosts):
    parlour, game = started_room()
    parlour.issue_link(game, "link", None, shuts_out=shuts_out)
    assert parlour.holders(game, "red") == hosts
    assert {each for each in ("ben", "link") if parlour.rights(game, each).is_host} == hosts


def test_a_host_is_let_back_in_with_their_rights_and_the_old_phone_is_told_why():
    parlour, game = started_room()
    assert ask(parlour, game, "new phone", "red") == "not_away"
    parlour.leave(game, "ben")
    assert ask(parlour, game, "new phone", "red") is ask(parlour, game, "impostor", "red") is None
    assert parlour.rights(game, "new phone") == Rights()
    assert parlour.refusal(game, AnswerRequest("new phone", "new phone")) == "only_players"
    shown = {each["id"]: each["code"] for each in seen_by(parlour, game, "asha")["requests"]}
    assert shown["new phone"] == seen_by(parlour, game, "new phone")["asking"]["code"] != shown["impostor"]
    assert seen_by(parlour, game, "impostor")["requests"] == []

    parlour.submit(game, AnswerRequest("asha", "new phone"))
    assert [parlour.rights(game, each) for each in ("new phone", "ben")] == [Rights(("red",), True), Rights()]
    assert parlour.loss(game, "ben") == "returned"
    assert seen_by(parlour, game, "impostor")["asking"]["is_declined"]
    assert parlour.refusal(game, AnswerRequest("ravi", "impostor")) == "request_is_gone"


@pytest.mark.parametrize("happens", ["comes back", "is declined", "is withdrawn", "lapses"])
def test_a_request_cannot_be_granted_once_its_player_is_here_or_it_is_over(happens):
    parlour, game = started_room()
    parlour.leave(game, "asha")
    ask(parlour, game, "phone", "green")
    {
        "comes back": lambda: parlour.arrive(game, "asha"),
        "is declined": lambda: parlour.submit(game, AnswerRequest("ravi", "phone", approves=False)),
        "is withdrawn": lambda: parlour.submit(game, AskBackIn("phone")),
        "lapses": lambda: setattr(parlour, "now", parlour.now + 3600),
    }[happens]()
    expected = "not_away" if happens == "comes back" else "request_is_gone"
    assert parlour.refusal(game, AnswerRequest("ben", "phone")) == expected
    assert parlour.holders(game, "green") == {"asha"}


def test_a_player_cannot_grant_their_own_request_for_a_rivals_seat():
    parlour, game = started_room()
    parlour.leave(game, "asha")
    assert ask(parlour, game, "ravi", "green") is None
    assert parlour.refusal(game, AnswerRequest("ravi", "ravi")) == "own_request"


def test_a_program_with_no_socket_is_not_away_while_it_plays():
    parlour, game = lobby([])
    parlour.submit(game, Join("program"))
    assert ask(parlour, game, "phone", "green") == "not_away"
    parlour.now += 60
    assert ask(parlour, game, "phone", "green") is None


def test_strangers_who_ask_cannot_fill_a_room_or_push_out_its_players():
    parlour, game = started_room()
    parlour.leave(game, "asha")
    for number in range(500):
        ask(parlour, game, f"stranger {number}", "green")
    assert len(seen_by(parlour, game, "ben")["requests"]) == 3
    assert len(parlour.context(game).access.people.devices) < 250
    assert parlour.holders(game, "green") == {"asha"}
