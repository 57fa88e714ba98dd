"""A seat is named by whoever holds it."""

import pytest

from ludo import LudoError
from ludo.tables.commands import Rename
from ludo.tables.waiting import time_left
from tests.tables.rooms import finished_room, started_room


def test_a_new_name_reaches_the_record_and_wins_no_time():
    parlour, game = started_room("green", turn_seconds=15)
    parlour.show(game, "asha")
    parlour.now += 10
    table = parlour.submit(game, Rename("asha", "green", " Asha K "))
    assert table.record().names["green"] == "Asha K"
    assert time_left(table, parlour.context(game)) == 5
    assert parlour.submit(game, Rename("asha", "green", "Asha K")).seq == table.seq
    assert "green" not in parlour.submit(game, Rename("asha", "green", " ")).record().names


def test_not_even_the_host_renames_another_and_nobody_a_finished_game():
    parlour, game = started_room()
    assert parlour.refusal(game, Rename("ben", "green", "Mud")) == "not_your_seat"
    with pytest.raises(LudoError, match="at most 40 characters"):
        parlour.submit(game, Rename("ben", "red", "B" * 41))
    parlour, game = finished_room()
    assert parlour.refusal(game, Rename("ben", "red", "Ben")) == "game_over"
