"""Those who stay can always go on."""

import pytest

from ludo.tables.commands import ChangeSeat, ChangeSettings, End, MakeLink, Roll, StandIn, Start
from tests.tables.parlour import POLICY, Parlour
from tests.tables.rooms import lobby, started_room


def test_those_who_stay_can_seat_a_bot_for_a_host_who_has_been_away_for_a_minute():
    parlour, game = started_room("red")
    parlour.leave(game, "ben")
    parlour.now += 59
    assert parlour.refusal(game, StandIn("asha", "red")) == "not_holding_up"
    parlour.now += 1
    assert parlour.submit(game, StandIn("asha", "red")).acting_bot == "medium"


def test_a_player_who_is_here_and_does_nothing_is_waited_for_three_minutes():
    parlour, game = started_room("green")
    parlour.now = parlour.tables[game].shown_at + 179
    assert parlour.refusal(game, StandIn("ravi", "green")) == "not_holding_up"
    parlour.now += 1
    assert parlour.refusal(game, StandIn("ravi", "green")) is None


def test_only_the_player_to_act_is_replaced_and_only_by_a_player():
    parlour, game = started_room("red")
    parlour.leave(game, "ben", "ravi")
    parlour.now += 600
    assert parlour.refusal(game, StandIn("asha", "yellow")) == "not_holding_up"
    assert parlour.refusal(game, StandIn("stranger", "red")) == "only_players"


def test_a_player_who_comes_back_in_time_is_not_replaced():
    parlour, game = started_room("red")
    parlour.leave(game, "ben")
    parlour.now += 90
    parlour.arrive(game, "ben")
    assert parlour.refusal(game, StandIn("asha", "red")) == "not_holding_up"


def test_two_who_offer_at_once_seat_one_bot_and_its_player_takes_the_seat_back_with_time_to_think():
    parlour, game = started_room("green")
    parlour.now += 600
    seq = parlour.submit(game, StandIn("ben", "green")).seq
    assert parlour.submit(game, StandIn("ravi", "green")).seq == seq
    assert parlour.submit(game, ChangeSeat("asha", "green", "human")).seats["green"][:3] == (
        "human",
        "Asha",
        None,
    )
    assert parlour.refusal(game, StandIn("ben", "green")) == "not_holding_up"


def test_a_program_with_no_socket_is_not_away_while_it_plays():
    parlour, game = started_room("red")
    parlour.leave(game, "ben")
    parlour.now += 100
    parlour.act(game, "ben")
    assert parlour.refusal(game, StandIn("asha", "red")) == "not_holding_up"
    assert parlour.refusal(game, End("asha")) == "only_host"


@pytest.mark.parametrize(
    "command",
    [
        ChangeSeat("asha", "yellow", "bot"),
        ChangeSettings("asha", turn_seconds=30),
        MakeLink("asha", "new phone", "yellow"),
        End("asha"),
    ],
    ids=lambda command: type(command).__name__,
)
def test_the_controls_pass_to_the_players_while_the_host_is_away_and_no_longer(command):
    parlour, game = started_room()
    parlour.leave(game, "ben")
    parlour.now += 59
    assert parlour.refusal(game, command) == "only_host"
    parlour.now += 1
    assert parlour.copy().refusal(game, command) is None
    parlour.arrive(game, "ben")
    assert parlour.refusal(game, command) == "only_host"


def test_the_table_says_who_ended_it_for_the_host():
    parlour, game = started_room()
    parlour.leave(game, "ben")
    parlour.now += 60
    assert parlour.copy().submit(game, End("ben")).ended_by is None
    assert parlour.submit(game, End("ravi")).ended_by == "yellow"


def test_a_lobby_whose_host_does_nothing_can_be_started_with_bots_but_loses_no_seat():
    parlour, game = lobby(["asha"])
    parlour.now += 179
    assert parlour.refusal(game, ChangeSeat("asha", "yellow", "bot")) == "only_host"
    parlour.now += 1
    assert parlour.refusal(game, ChangeSeat("asha", "yellow", "remove")) == "only_host"
    assert parlour.refusal(game, ChangeSeat("asha", "red", "bot")) == "only_host"
    parlour.submit(game, ChangeSeat("asha", "yellow", "bot"))
    assert parlour.submit(game, Start("asha")).status == "playing"


def test_any_player_can_end_a_game_that_has_reached_its_limit():
    parlour, game = started_room(parlour=Parlour(policy=POLICY._replace(most_events=4)))
    assert parlour.refusal(game, ChangeSettings("ben", coach=True)) == "event_limit"
    assert parlour.submit(game, End("asha")).status == "over"


def test_a_game_pauses_while_bots_would_play_for_everyone_and_goes_on_when_one_is_back():
    parlour, game = started_room()
    for color in ("green", "yellow", "red"):
        assert not parlour.tables[game].is_paused
        table = parlour.submit(game, ChangeSeat("ben", color, "bot"))
    assert (table.is_paused, table.acting_bot, parlour.act(game).seq) == (True, None, table.seq)
    assert parlour.refusal(game, Roll("ben", table.seq)) == "bot_is_playing"
    assert parlour.submit(game, ChangeSeat("ravi", "yellow", "human")).acting_bot == "medium"
