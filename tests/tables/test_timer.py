"""A turn is timed from when its player can see it."""

from ludo.tables.commands import CheckTimer
from ludo.tables.waiting import time_left
from tests.tables.rooms import started_room


def left(parlour, game):
    return time_left(parlour.tables[game], parlour.context(game))


def test_the_time_runs_from_when_the_players_own_page_has_caught_up():
    parlour, game = started_room("green", turn_seconds=15)
    parlour.show(game, "ben")
    assert left(parlour, game) == 19  # with the allowance for showing the opening
    parlour.now += 1
    parlour.show(game, "asha")
    assert left(parlour, game) == 15
    parlour.now += 14
    parlour.show(game, "asha")  # after a reload
    assert parlour.submit(game, CheckTimer()).acting_bot is None
    parlour.now += 1
    assert parlour.submit(game, CheckTimer()).acting_bot == "medium"


def test_the_timer_stands_in_a_game_at_its_limit():
    parlour, game = started_room("green", turn_seconds=15)
    parlour.policy = parlour.policy._replace(most_events=parlour.tables[game].size)
    parlour.now += 60
    assert left(parlour, game) is None
    assert parlour.submit(game, CheckTimer()).acting_bot is None


def test_for_a_player_who_is_away_any_page_starts_it():
    parlour, game = started_room("green", turn_seconds=15)
    parlour.leave(game, "asha")
    parlour.show(game, "ben")
    assert left(parlour, game) == 15


def test_a_page_that_showed_an_earlier_event_has_not_caught_up():
    parlour, game = started_room("green", turn_seconds=15)
    parlour.now += 10
    parlour.show(game, "asha")
    parlour.act(game, "asha")
    assert left(parlour, game) == 16  # with the allowance for showing the roll
