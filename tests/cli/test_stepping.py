import re

import pytest

from tests.cli.running import assert_refused, ludo

RECORD = """ludo: 1
players: red yellow
rules: may_pass=true
opening: red 5, yellow 2

red 6 0-1
red pass
yellow 3
red 6 1-7
red 4
"""


@pytest.fixture
def step(tmp_path):
    file = tmp_path / "game.ludo"
    file.write_text(RECORD, encoding="utf-8")

    def screens_after(*keys):
        """What was shown after each key, up to the prompt's word on where it is."""
        result = ludo("replay", file, "--step", stdin="".join(f"{key}\n" for key in keys))
        assert (result.returncode, result.stderr) == (0, "")
        return re.split(r" \(Enter.*quits\): ", result.stdout)[1:-1]

    return screens_after


def test_the_keys_go_forward_back_and_to_either_end(step):
    screens = step("", "f", "b", "e", "s", "5", "4", "1", "99", "s", "b", "q", "e")
    places = [screen.splitlines()[-1].removesuffix(" of 6") for screen in screens]
    assert places == [
        *("Roll 3", "Roll 3", "Roll 3", "Roll 6", "The start"),
        *("Roll 5", "Roll 4", "The start", "Roll 6", "The start", "The start"),
    ]
    told = [
        "3 red rolls 6: enter a pawn.",
        "red declines",
        "enter a pawn",
        "red has a 4 to play.",
        "red begins.",
    ]
    assert all(words in screen for words, screen in zip(told, screens, strict=False))
    assert "yard yard yard 7" in screens[5]
    assert "yard yard yard 1" in screens[6]
    assert "The record ends with roll 6." in screens[8]
    assert "This is the start." in screens[10]


def test_h_ranks_the_moves_of_the_last_roll_and_a_typo_goes_nowhere(step):
    _, ranked, _, unranked, mistyped = step("5", "h", "4", "h", "x")
    assert sorted(re.findall(r"^(\S+) [\d.]+% chance", ranked, re.M)) == ["0-1", "1-7"]
    assert "no move to rank" in unranked
    assert "'x' is not a key" in mistyped
    assert mistyped.endswith("Roll 4 of 6")


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--step"], "must be in a file"), (["--browser", "--json"], "choose one of")]
)
def test_ways_to_show_it_that_cannot_work_are_refused(flags, cause):
    assert_refused(ludo("replay", "-", *flags, stdin=RECORD), cause)
