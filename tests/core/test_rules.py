import re

import pytest

from ludo import Game, Rules, RulesError

STARS = "safe_squares=stars,blockades=shield,extra_roll_on=six+capture+finish,third_six=forfeit"


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("", "classic"),
        ("pawns=4,pawns_to_win=4", "classic"),
        (STARS, "stars"),
        ("stars,start_out=2,pawns_to_win=2,entry_rolls=6+1", "quick"),
        ("teams=true", "teams"),
        ("stars,third_six=plays", "stars,third_six=plays"),
        (" Finish = Bounce ,\tENTRY_ROLLS = 6 + 1,\r\n", "entry_rolls=1+6,finish=bounce"),
        ("\ufeffStars; third\u2013six=plays", "stars,third_six=plays"),
    ],
)
def test_equal_rules_print_alike(text, canonical):
    assert str(Rules(text)) == canonical
    assert {Rules(text)} == {Rules(canonical)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("turbo", "unknown preset 'turbo'"),
        ("jokers=2", "unknown switch 'jokers'"),
        ("finish", "finish needs a value"),
        ("finish=slide", "finish cannot be 'slide': choose bounce, exact or ladder"),
        ("pawns=5", "pawns cannot be '5'"),
        ("entry_rolls=1+7", "entry_rolls cannot be '1+7'"),
        ("entry_rolls=1,6", "unknown preset '6'"),
        ("stars,quick", "the preset quick must come first"),
        ("finish=exact,finish=bounce", "finish=bounce contradicts finish=exact"),
        ("quick,pawns=1", "start_out=2 contradicts pawns=1"),
        ("pawns=2,pawns_to_win=3", "pawns_to_win=3 contradicts pawns=2"),
        ("extra_roll_on=none+six", "none stands alone"),
        (None, "rules are text"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(text, cause):
    with pytest.raises(RulesError, match=re.escape(cause)):
        Rules(text)


def test_teams_need_four_players():
    with pytest.raises(RulesError, match="needs four players, not 3"):
        Game(3, "teams")
