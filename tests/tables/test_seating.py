"""Nobody acts on a stale picture of a seat."""

import pytest

from ludo.tables.commands import BotFails, ChangeSeat, Join, MakeLink
from tests.tables.parlour import Parlour
from tests.tables.rooms import lobby


@pytest.mark.parametrize("action", ["remove", "bot", "open"])
def test_a_friend_who_has_just_taken_a_seat_is_not_thrown_out(action):
    parlour, game = lobby(["asha"])
    seen = parlour.tables[game].seq
    now = parlour.submit(game, Join("ravi")).seq
    assert parlour.refusal(game, ChangeSeat("ben", "yellow", action, seen=seen)) == "seat_has_changed"
    assert parlour.refusal(game, MakeLink("ben", "link", "yellow", seen)) == "seat_has_changed"
    assert parlour.refusal(game, ChangeSeat("ben", "yellow", action, seen=now)) is None


def test_a_change_to_another_seat_is_no_obstacle_and_a_second_tap_no_error():
    parlour, game = lobby([])
    seen = parlour.tables[game].seq
    parlour.submit(game, Join("asha"))
    for _ in range(2):
        assert parlour.submit(game, ChangeSeat("ben", "yellow", "bot", seen=seen)).seq == seen + 2


@pytest.mark.parametrize(("action", "loss"), [("remove", "removed"), ("open", "reopened")])
def test_a_player_who_loses_a_seat_is_told_why_until_they_have_another(action, loss):
    parlour, game = lobby(["asha"])
    parlour.submit(game, ChangeSeat("ben", "green", action))
    assert parlour.loss(game, "asha") == loss
    parlour.submit(game, Join("asha"))
    assert parlour.loss(game, "asha") is None


def test_a_bot_that_fails_gives_its_seat_to_the_stand_in_unless_the_game_has_moved_on():
    parlour = Parlour()
    game = parlour.create("ben", {"red": "bot:easy", "yellow": "bot:easy"})
    before = parlour.tables[game]
    assert parlour.submit(game, BotFails(before.seq - 1)).seq == before.seq
    after = parlour.submit(game, BotFails(before.seq))
    assert (after.acting_bot, sorted(after.record().bots.values())) == ("medium", ["easy", "medium"])
    assert parlour.submit(game, BotFails(after.seq)).seq == after.seq
