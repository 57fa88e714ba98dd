import pytest

from ludo.core.names import bot_in_seat


@pytest.mark.parametrize(
    ("seat", "name"),
    [(" Bot : Medium", "medium"), ("BOT: Bots/My_Bot.py:MyBot", "Bots/My_Bot.py:MyBot"), ("Botham", None)],
)
def test_a_name_is_tidied_and_a_path_stays_as_typed(seat, name):
    assert bot_in_seat(seat) == name
